#pragma once

#include <algorithm>

#include "engines/shogi/search/context_features.h"
#include "engines/shogi/search/see.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The policy's features for captures, and for the checks of quiescence. Most nodes end with such a move, so these need
// no attack maps.
class TacticalFeatures {
  static constexpr int kScores = levels::kScores;
  static constexpr int kRanks = 6;
  // Quiescence, near the leaves, deeper, and in check.
  static constexpr int kPlaces = 4;

  enum Group : int {
    kPieces = ContextFeatures::kEnd,
    kAfterExchange = kPieces + 3 * kMoveClasses * kPieceTypeCount,
    kAfterCapture = kAfterExchange + 2 * kPlaces * kScores,
    kRecapture = kAfterCapture + 3 * kPlaces * kScores,
    kHistory = kRecapture + 4 * levels::kVictims * levels::kSurprises,
    kNearKing = kHistory + MoveHistory::kTacticalContexts * MoveHistory::kLevels,
    kTableScore = kNearKing + 4 * kMoveClasses,
    kTrend = kTableScore + 8 * kScores,
    kRank = kTrend + kScores,
    kLast = kRank + 6 * kPlaces * kRanks,
  };

 public:
  static constexpr int kEnd = kLast;

  TacticalFeatures(const Position& position, const NodeContext& context, const MoveHistory::View& history)
      : position_(position),
        context_(context),
        history_(history),
        place_(position.in_check() ? 3 : std::min((context.depth + 1) / 2, 2)) {}

  template <class Add>
  void visit_node(int failures, bool had_table_move, Add add) const {
    const int table = 2 * to_index(context_.table_bound) + (context_.table_lag > 2 ? 1 : 0);
    const int list = 2 * to_index(context_.type) + (had_table_move ? 1 : 0);
    add(kTableScore + table * kScores + levels::of_score(context_.table_deficit));
    add(kTrend + levels::of_score(context_.trend));
    add(kRank + (list * kPlaces + place_) * kRanks + std::min(failures, kRanks - 1));
  }

  template <class Add>
  void visit_move(Move move, Add add) const {
    const MoveHistory::TacticalBiases biases = history_.tactical_biases(position_, move);
    for (const std::int16_t* const bias : biases) __builtin_prefetch(bias);
    const MoveParts<int> parts = parts_of(position_, move);
    const int move_class = parts.move_class;
    const PieceType victim = position_.at(move.to()).type();
    const Score exchange = see(position_, move);
    const int outcome = exchange > 0 ? 2 : static_cast<int>(exchange == 0);
    const int captures = victim != kNone ? 1 : 0;
    const int recaptures = context_.recent.last && context_.recent.last.to() == move.to() ? 1 : 0;
    add(kPieces + (move_class * kPieceTypeCount + to_index(victim)) * 3 + outcome);
    add(kAfterExchange + (2 * place_ + captures) * kScores + levels::of_score(context_.deficit - exchange));
    add(kAfterCapture + (3 * place_ + outcome) * kScores + levels::of_score(context_.deficit - material_gain(parts)));
    add(kRecapture + (4 * levels::of_victim(context_.last_victim) + 2 * recaptures + outcome / 2) * levels::kSurprises +
        levels::of_surprise(context_.last_surprise));
    add(kNearKing + 4 * move_class + 2 * is_near_king(position_.mover(), move.to()) +
        is_near_king(opponent(position_.mover()), move.to()));
    for (int i = 0; i < MoveHistory::kTacticalContexts; ++i)
      add(kHistory + i * MoveHistory::kLevels + MoveHistory::level_of<int>(*biases[i]));
  }

 private:
  int is_near_king(Side side, Square square) const {
    return position_.king(side) && surroundings(*position_.king(side)).contains(square) ? 1 : 0;
  }

  const Position& position_;
  const NodeContext& context_;
  const MoveHistory::View& history_;
  int place_;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
