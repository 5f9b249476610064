#pragma once

#include "engines/othello/search/worker.h"

namespace sanban::othello::inline SANBAN_ISA {

// Principal variation search to a fixed depth, in which a pass is free. Scores are in hundredths of a disc.
int midgame_score(Worker& worker, const Discs& discs, int depth);
// The side to move must have a move, and `depth` be at least 1.
Choice midgame_choice(Worker& worker, const Discs& discs, int depth);

}  // namespace sanban::othello::inline SANBAN_ISA
