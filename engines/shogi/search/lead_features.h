#pragma once

#include <algorithm>

#include "engines/shogi/search/tactical_features.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The policy's features for the odds that a node fails low, though it seems to be above beta. They stand in for the
// hand-set margins of reverse futility pruning.
class LeadFeatures {
  static constexpr int kScores = levels::kScores;
  static constexpr int kLags = 5;
  static constexpr int kHands = 10;

  enum Group : int {
    kDepthAndLead = TacticalFeatures::kEnd,
    kLastSurprise = kDepthAndLead + levels::kDepths * kScores,
    kTableScore = kLastSurprise + 6 * levels::kSurprises,
    kWindow = kTableScore + 4 * kLags * kScores,
    kTrend = kWindow + kScores,
    kCorrection = kTrend + levels::kVictims * kScores,
    kEnemyHand = kCorrection + kScores,
    kLast = kEnemyHand + kHands * kScores,
  };

 public:
  static constexpr int kEnd = kLast;

  // `lead` is how far above beta.
  static FeatureList of(const Position& position, const NodeContext& context, Score lead) {
    const int depth = levels::of_depth(context.depth);
    const int place = 2 * std::min(depth / 2, 2) + (context.type == NodeType::kAll ? 1 : 0);
    const int table = to_index(context.table_bound) * kLags + std::clamp(context.table_lag, 0, kLags - 1);
    // Pieces in hand make for long attacks.
    int droppable = 0;
    for (const PieceType type : {kRook, kBishop, kGold, kSilver, kKnight, kLance})
      droppable += position.hand(opponent(position.mover())).count(type);

    FeatureList list;
    list.push_back(kDepthAndLead + depth * kScores + levels::of_score(lead));
    list.push_back(kLastSurprise + place * levels::kSurprises + levels::of_surprise(context.last_surprise));
    list.push_back(kTableScore + table * kScores + levels::of_score(context.table_deficit));
    list.push_back(kWindow + levels::of_score(context.alpha / 2));
    list.push_back(kTrend + levels::of_victim(context.last_victim) * kScores + levels::of_score(context.trend));
    list.push_back(kCorrection + levels::of_score(context.correction));
    list.push_back(kEnemyHand + std::min(droppable, kHands - 1) * kScores + levels::of_score(lead));
    return list;
  }
};

// These are the policy's last features.
inline constexpr int kPolicySize = LeadFeatures::kEnd;

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
