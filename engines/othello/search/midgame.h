#pragma once

#include <cstdlib>
#include <vector>

#include "engines/othello/search/worker.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

// So near a wipe-out ProbCut has no room for its margins, and the solver is the quicker one.
inline bool is_one_sided(int score) { return std::abs(score) >= 40 * kDisc; }

// In hundredths of a disc. Outside the window it is only a bound.
int midgame_search(Worker& worker, const Discs& discs, int depth, int alpha, int beta);

// The best of `moves` by a principal variation search to `depth` >= 1, in which a pass costs no depth. `guess` is the
// result of the iteration before, if any. Where the search is stopped, this is the best move so far, or else `guess`.
ScoredMove aspiration_search(Worker& worker, const Discs& discs, Squares moves, int depth, ScoredMove guess);

// `first`, and then the best moves as far as the transposition table has them, up to `depth` discs in all.
std::vector<Move> principal_variation(const SharedState& shared, const Discs& discs, Move first, int depth);

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
