#pragma once

#include "engines/othello/search/worker.h"

namespace sanban::othello::inline SANBAN_ISA {

// Tells whether perfect play ends more than `alpha` discs ahead. If so, the score is a lower bound that the move
// achieves, and otherwise it is an upper bound. The side to move must have a move.
Choice prove_above(Worker& worker, const Discs& discs, int alpha);

}  // namespace sanban::othello::inline SANBAN_ISA
