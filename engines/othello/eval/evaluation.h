#pragma once

#include <memory>
#include <string>

#include "engines/othello/engine.h"
#include "engines/othello/rules/discs.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

// The expected final disc difference for the side to move, in hundredths. Exact where the game is over.
int evaluate(const Net& net, const Discs& discs);

const Net& built_in_net();
// Throws InputError as "FILE: cause".
std::unique_ptr<Net> read_net(const std::string& path);
void write_net(const std::string& path, const Net& net);

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
