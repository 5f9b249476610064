#include "engines/othello/search/endgame/shallow.h"

#include <algorithm>
#include <optional>

#include "engines/othello/search/endgame/last_empties.h"
#include "engines/othello/search/endgame/params.h"
#include "engines/othello/search/endgame/sorted_moves.h"
#include "engines/othello/search/endgame/stability_cutoff.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {

void ShallowSolver::clear() { std::ranges::fill(cache_, CacheEntry{}); }

ShallowSolver::CacheEntry& ShallowSolver::slot_of(Discs discs) {
  const std::uint64_t hash = discs.own.bits() * 0x9E3779B97F4A7C15 + discs.other.bits() * 0xC2B2AE3D27D4EB4F;
  return cache_[hash >> (64 - kCacheBits)];
}

// The caller has already generated `moves`, to order the moves of its own node.
template <int Empties>
int ShallowSolver::solve(Discs discs, Squares moves, Squares odd, int threshold) {
  ++nodes;
  if constexpr (Empties >= kParams.min_cache_empties) __builtin_prefetch(&slot_of(discs));
  if constexpr (Empties >= kParams.min_stability_empties) {
    if (const std::optional<int> bound = stability_cutoff(discs, Empties, threshold)) return *bound;
  }
  if (moves.empty()) [[unlikely]] {
    const Discs passed = discs.after_pass();
    const Squares replies = passed.playable();
    return replies.empty() ? discs.final_score() : -solve<Empties>(passed, replies, odd, -threshold);
  }
  const EmptySquares empty{discs.empties(), odd};
  if constexpr (Empties < kParams.min_sort_empties) {
    return search_last_moves<Empties>(WideDiscs(discs), moves, empty, threshold, nodes);
  } else if constexpr (Empties < kParams.min_cache_empties) {
    return search_sorted_moves<Empties>(discs, moves, empty, threshold);
  } else {
    CacheEntry& cached = slot_of(discs);
    if (cached.discs == discs && cached.threshold == threshold) return cached.score;
    const int score = search_sorted_moves<Empties>(discs, moves, empty, threshold);
    cached = {discs, threshold, score};
    return score;
  }
}

template <int Empties>
[[gnu::always_inline]] inline int ShallowSolver::search_sorted_moves(Discs discs, Squares moves, EmptySquares empty,
                                                                     int threshold) {
  const auto search = [&](Discs child, Squares replies) {
    const Square square = (empty.all - child.empties()).first();
    return -solve<Empties - 1>(child, replies, empty.after(square).odd, -threshold);
  };
  if (!moves.more_than_one()) {
    const WideDiscs child = WideDiscs(discs).after(moves.first());
    return search(child.narrow(), child.playable(empty.all ^ moves));
  }
  SortedMoves<Empties> sorted(discs, moves, empty.odd);
  for (int best = kNoMove, left = moves.count();; sorted.drop_best()) {
    const auto [child, replies] = sorted.best();
    best = std::max(best, search(child, replies));
    if (best > threshold || --left == 0) return best;
  }
}

template <int MaxEmpties>
int ShallowSolver::dispatch(Discs discs, Squares moves, int empties, int threshold) {
  if constexpr (MaxEmpties == 0) {
    return discs.final_score();
  } else if (empties < MaxEmpties) {
    return dispatch<MaxEmpties - 1>(discs, moves, empties, threshold);
  } else if constexpr (MaxEmpties == 1) {
    return solve_last_square(discs.own, discs.empties().first(), threshold);
  } else if constexpr (MaxEmpties == 2) {
    return solve_last<2>(WideDiscs(discs), {discs.empties()}, threshold, nodes);
  } else {
    return solve<MaxEmpties>(discs, moves, odd_quadrants(discs.empties()), threshold);
  }
}

int ShallowSolver::solve(Discs discs, Squares moves, int empties, int threshold) {
  return dispatch<kParams.min_table_empties - 1>(discs, moves, empties, threshold);
}

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
