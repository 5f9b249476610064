#pragma once

#include <optional>

#include "engines/othello/rules/discs.h"
#include "engines/othello/rules/stability.h"
#include "engines/othello/search/endgame/params.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {

// Stability cutoff: the opponent's stable discs give an upper bound. Empty unless that fails low.
[[gnu::always_inline]] inline std::optional<int> stability_cutoff(Discs discs, int empties, int threshold) {
  if (kMaxScore - 2 * discs.other.count() + kParams.stability_margin_per_empty * empties > threshold)
    return std::nullopt;
  const int wanted = (kMaxScore - threshold + 1) / 2;
  const int bound = kMaxScore - 2 * stable_discs(discs.other, discs.empties(), wanted).count();
  return bound < threshold ? std::optional(bound) : std::nullopt;
}

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
