#include "engines/shogi/eval/older_nets.h"

#include <algorithm>

#include "engines/shogi/eval/own_net.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

// Today's tensions that each of an older net's stands for.
using Heirs = std::vector<std::vector<int>>;

// That kind told only whether a pawn was among a piece's attackers, and else how many there were.
Heirs heirs_of_second_kind() {
  using namespace tensions;
  Heirs heirs;
  for (int tension = 0; tension < kZoneCount; ++tension) heirs.push_back({tension});
  for (int index = 0; index < kPieceTypeCount; ++index) {
    const auto type = static_cast<PieceType>(index);
    for (int defenders = 0; defenders < kCounts; ++defenders)
      heirs.push_back({attacked(type, 0, defenders, 1), attacked(type, 0, defenders, 2)});
    for (const int attackers : {1, 2}) {
      for (int defenders = 0; defenders < kCounts; ++defenders) {
        heirs.emplace_back();
        for (int grade = 1; grade < Forces::kGrades; ++grade)
          heirs.back().push_back(attacked(type, grade, defenders, attackers));
      }
    }
  }
  for (int tension = kFirstMobile; tension <= open_to_entry(kRook); ++tension) heirs.push_back({tension});
  return heirs;
}

}  // namespace

std::vector<Weight> upgraded(std::string_view kind, std::span<const Weight> weights) {
  const Heirs heirs = kind == kNetWithoutThreats ? heirs_of_second_kind() : Heirs();
  const OwnLayout layout =
      OwnLayout::of(weights, own_inputs::kPieceInputs + own_inputs::kOwners * static_cast<int>(heirs.size()));
  // Rows that the older net lacks stay zero.
  std::vector<Weight> result(layout.size());
  std::span<const Weight> rest = weights.subspan(layout.row(own_inputs::kPieceInputs));
  std::copy_n(weights.data(), layout.row(own_inputs::kPieceInputs), result.data());
  for (int owner = 0; owner < own_inputs::kOwners; ++owner) {
    for (const std::vector<int>& tensions : heirs) {
      for (const int tension : tensions)
        std::copy_n(rest.data(), layout.width, &result[layout.row(own_inputs::of_tension(owner, tension))]);
      rest = rest.subspan(layout.width);
    }
  }
  std::ranges::copy(rest, &result[layout.biases()]);
  return result;
}

}  // namespace sanban::shogi::inline SANBAN_ISA
