#pragma once

#include "engines/othello/rules/discs.h"

namespace sanban::othello::inline SANBAN_ISA {

// Estimates are in hundredths of a disc.
inline constexpr int kDisc = 100;

// A guess at the final disc difference for the side to move. Exact where the game is over.
int evaluate(const Discs& discs);

}  // namespace sanban::othello::inline SANBAN_ISA
