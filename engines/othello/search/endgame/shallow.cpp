#include "engines/othello/search/endgame/shallow.h"

#include <algorithm>
#include <array>

#include "engines/othello/search/endgame/last_empties.h"

namespace sanban::othello::inline SANBAN_ISA::endgame {

void ShallowSolver::forget() { std::ranges::fill(cache_, Cached{}); }

// The caller has already generated `moves`, to rank this position.
template <int Empties>
int ShallowSolver::solve(Discs discs, Squares moves, Squares odd, int bar) {
  ++nodes;
  if (Empties >= kTuning.stability_from)
    if (const std::optional<int> bound = stability_cutoff(discs, Empties, bar)) return *bound;
  if (moves.empty()) [[unlikely]] {
    const Discs passed = discs.after_pass();
    const Squares replies = passed.playable();
    return replies.empty() ? discs.final_score() : -solve<Empties>(passed, replies, odd, -bar);
  }
  if (Empties < kTuning.cache_from) return try_moves<Empties>(discs, moves, odd, bar);

  Cached& cached =
      cache_[(discs.own.bits() * 0x9E3779B97F4A7C15 + discs.other.bits() * 0xC2B2AE3D27D4EB4F) >> (64 - kCacheBits)];
  if (cached.discs == discs) {
    if (cached.lower > bar) return cached.lower;
    if (cached.upper < bar) return cached.upper;
  }
  const int score = try_moves<Empties>(discs, moves, odd, bar);
  cached = {discs, static_cast<std::int8_t>(score > bar ? score : -kMaxScore),
            static_cast<std::int8_t>(score < bar ? score : kMaxScore)};
  return score;
}

template <int Empties>
[[gnu::always_inline]] inline int ShallowSolver::try_moves(Discs discs, Squares moves, Squares odd, int bar) {
  int best = kNoMove;
  if (Empties < kTuning.sort_from) {
    do {
      Squares preferred = moves.intersects(odd) ? moves & odd : moves;
      if (preferred.intersects(kCorners)) preferred &= kCorners;
      const Square square = preferred.first();
      moves ^= Squares(square);
      const Discs child = discs.after(square);
      if constexpr (Empties == 4) {
        best = std::max(best, -solve_last<3>(child, odd ^ kQuadrants[square], -bar, nodes));
      } else {
        best = std::max(best, -solve<Empties - 1>(child, child.playable(), odd ^ kQuadrants[square], -bar));
      }
    } while (moves.any() && best < bar);
    return best;
  }
  if constexpr (Empties > 4) {
    struct Option {
      Discs discs;
      Squares replies;
      Squares odd;
    };
    // A rank holds its option's index in its lowest bits, so that the best is found without a branch.
    constexpr int kSlots = 16;
    std::array<Option, Empties> options;
    std::array<int, Empties> ranks;
    int count = 0;
    int top = 0;
    for (const Square square : moves) {
      const Discs child = discs.after(square);
      const Squares replies = child.playable();
      const int merit = (1 << 16) + (kCorners.contains(square) ? kTuning.per_corner : 0) +
                        (odd.contains(square) ? kTuning.for_parity : 0) - kTuning.per_reply * replies.count() -
                        kTuning.per_corner_reply * (replies & kCorners).count();
      ranks[count] = merit * kSlots + count;
      top = std::max(top, ranks[count]);
      options[count++] = {child, replies, odd ^ kQuadrants[square]};
    }
    for (int left = count;;) {
      const Option& option = options[top & (kSlots - 1)];
      best = std::max(best, -solve<Empties - 1>(option.discs, option.replies, option.odd, -bar));
      if (best > bar || --left == 0) break;
      ranks[top & (kSlots - 1)] = 0;
      top = 0;
      for (int i = 0; i < count; ++i) top = std::max(top, ranks[i]);
    }
  }
  return best;
}

int ShallowSolver::solve(Discs discs, int empties, int bar) {
  const Squares odd = odd_quadrants(discs.empties());
  switch (empties) {
    case 0:
      return discs.final_score();
    case 1:
      return solve_last_square(discs.own, discs.empties().first());
    case 2:
      return solve_last<2>(discs, odd, bar, nodes);
    case 3:
      return solve_last<3>(discs, odd, bar, nodes);
    case 4:
      return solve<4>(discs, discs.playable(), odd, bar);
    case 5:
      return solve<5>(discs, discs.playable(), odd, bar);
    case 6:
      return solve<6>(discs, discs.playable(), odd, bar);
    case 7:
      return solve<7>(discs, discs.playable(), odd, bar);
    case 8:
      return solve<8>(discs, discs.playable(), odd, bar);
    case 9:
      return solve<9>(discs, discs.playable(), odd, bar);
    case 10:
      return solve<10>(discs, discs.playable(), odd, bar);
    default:
      return solve<11>(discs, discs.playable(), odd, bar);
  }
}

}  // namespace sanban::othello::inline SANBAN_ISA::endgame
