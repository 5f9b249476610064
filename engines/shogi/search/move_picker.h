#pragma once

#include <cstdint>

#include "engines/shogi/eval/score.h"
#include "engines/shogi/rules/position.h"
#include "engines/shogi/search/context_features.h"
#include "engines/shogi/search/policy.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// Whether a pawn, bishop or rook stays as it is though it may promote. That helps only against a pawn-drop mate.
inline bool declines_free_promotion(const Position& position, Move move) {
  if (move.is_drop() || move.promotes()) return false;
  const PieceType type = position.at(move.from()).type();
  return (type == kPawn || type == kBishop || type == kRook) &&
         kPromotionZone[position.mover()].intersects(Squares(move.from()) | Squares(move.to()));
}

// An exchange that gains this much is winning.
inline constexpr Score kWinningExchange = 1;

// The material that a move wins if nothing is taken back.
inline Score material_gain(const Position& position, Move move) {
  return capture_value(position.at(move.to()).type()) +
         (move.promotes() ? promotion_value(position.moving_type(move)) : 0);
}

// Hands out a position's moves, the most promising first, and generates them only when they are needed.
class MovePicker {
 public:
  // Room for one position's moves, each below its rank.
  using Buffer = MoveList<std::int32_t, kMaxMoves>;

  // `first` is a legal move, or none. Only captures that gain `threshold` by exchange count as good.
  MovePicker(const Position& position, Move first, Score threshold, Buffer& buffer)
      : position_(position), first_(first), threshold_(threshold), buffer_(buffer) {}

  // The first move, and then the good captures by the value of their victims. Move::none() at the end.
  Move next_capture();
  // The same, and then all other moves by their odds.
  Move next(Policy policy, const NodeContext& context);
  // Of the other moves, it then hands out only checks, captures and promotions. Not for a position in check.
  void skip_quiet_moves() { skips_quiet_moves_ = true; }
  // From here on a later move is hardly ever likelier.
  bool is_past_captures() const { return stage_ == Stage::kRest; }
  // Of the latest move. The first has no features.
  int surprise() const { return surprise_; }
  FeatureList features_of(Move latest, const NodeContext& context) const;

 private:
  enum class Stage : std::uint8_t { kFirst, kGenerateCaptures, kCaptures, kRest };

  void add_captures();
  void add_rest(Policy policy, const NodeContext& context);
  ContextFeatures::Rank rank() const { return {failures_, !is_past_captures(), static_cast<bool>(first_)}; }
  std::int32_t take_best();

  const Position& position_;
  Move first_;
  Score threshold_;
  Buffer& buffer_;
  Stage stage_ = Stage::kFirst;
  MoveList<Move, 10 * 2 * Board::kCellCount> bad_captures_;
  bool skips_quiet_moves_ = false;
  int surprise_ = kSurpriseOfTableMove;
  int failures_ = -1;  // The moves before the latest.
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
