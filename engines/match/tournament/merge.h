#pragma once

#include <string>
#include <vector>

#include "engines/match/tournament/standings.h"

namespace sanban::match {

// Copies the games of shards into `target`, which becomes the folder of the same tournament without --shard. A game
// that several folders have counts once. Throws InputError where they are not parts of one tournament.
Standings merge_folders(const std::vector<std::string>& sources, const std::string& target);

}  // namespace sanban::match
