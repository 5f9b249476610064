#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/board/move_list.h"
#include "common/platform/isa.h"

// The policy gives the odds that a move beats alpha, once those before it have failed to, and that a node with a lead
// fails low. Their logarithm, the logit, is the sum of the weights of some features. The search counts in surprise,
// which is minus that logit, and in whole numbers, so that every processor searches the same tree.
namespace sanban::shogi {
inline namespace SANBAN_ISA {

// One bit of surprise halves a move's odds.
inline constexpr int kBit = 256;

// The policy does not judge these two, and they count as likelier than all that it does.
inline constexpr int kSurpriseOfPass = -4 * kBit;
inline constexpr int kSurpriseOfTableMove = -3 * kBit;
inline constexpr int kMinSurprise = -2 * kBit;

inline constexpr int kCertain = 1024;

// The probability that a surprise stands for, up to kCertain.
inline int probability_of(int surprise) {
  constexpr int kStep = kBit / 4;
  static constexpr auto kProbabilities = [] {
    constexpr double kFourthRootOfTwo = 1.189207115;
    std::array<std::int16_t, 52> probabilities{};
    double odds = 4;
    for (std::int16_t& probability : probabilities) {
      probability = static_cast<std::int16_t>(kCertain * odds / (1 + odds));
      odds /= kFourthRootOfTwo;
    }
    return probabilities;
  }();
  return kProbabilities[std::clamp<int>((surprise - kMinSurprise + kStep / 2) / kStep, 0, kProbabilities.size() - 1)];
}

inline constexpr std::string_view kPolicyKind = "shogi-policy-3";

// A weight for each of PolicyFeatures, ContextFeatures, TacticalFeatures and LeadFeatures.
using Policy = std::span<const std::int16_t>;
Policy built_in_policy();

using FeatureList = MoveList<int, 28>;

inline int surprise_of(Policy policy, const FeatureList& features) {
  int logit = 0;
  for (const int feature : features) logit += policy[feature];
  return -logit;
}

// Is told what came of the policy's forecasts in a search, to learn a policy from.
class PolicyObserver {
 public:
  virtual ~PolicyObserver() = default;

  virtual bool wants_trial_at(int depth) = 0;
  virtual void observe(const FeatureList& features, bool came_true) = 0;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
