#include "engines/shogi/search/move_picker.h"

#include <algorithm>

#include "engines/shogi/search/exchange.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

constexpr int kMaxHistory = 16000;
constexpr int kTableMoveRank = 1'000'000;
constexpr int kGoodCaptureRank = 500'000;
constexpr int kPromotionRank = 200'000;
constexpr int kKillerRank = 100'000;
constexpr int kDeclinedPromotionRank = -100'000;

// A pawn, bishop or rook loses no move by promoting. Declining only ever matters to avoid a pawn-drop mate.
bool declines_free_promotion(const Position& position, Move move) {
  if (move.is_drop() || move.promotes()) return false;
  const PieceType type = position.at(move.from()).type();
  return (type == kPawn || type == kBishop || type == kRook) &&
         kPromotionZone[position.mover()].intersects(Squares(move.from()) | Squares(move.to()));
}

int rank_of(const Position& position, Move move, const QuietHistory& history, Killers killers) {
  if (declines_free_promotion(position, move)) return kDeclinedPromotionRank;
  const PieceType type = position.moving_type(move);
  const PieceType captured = position.at(move.to()).type();
  if ((captured != kNone || move.promotes()) && exchange_gains(position, move, 0)) {
    const int gain = capture_value(captured) + (move.promotes() ? promotion_value(type) : 0);
    return (captured != kNone ? kGoodCaptureRank : kPromotionRank) + 8 * gain - kPieceValues[type];
  }
  if (move == killers[0]) return kKillerRank + 1;
  if (move == killers[1]) return kKillerRank;
  return captured != kNone ? capture_value(captured) : history.of(position, move);
}

}  // namespace

void QuietHistory::reward(const Position& position, Move move, int bonus) {
  std::int16_t& score = scores_[move.is_drop()][piece_of(position, move)][move.to()];
  // The nearer a score is to the limit, the less it moves towards it.
  score = static_cast<std::int16_t>(score + bonus - score * std::abs(bonus) / kMaxHistory);
}

MovePicker::MovePicker(const Position& position, MoveKind kind, const QuietHistory& history, Move table_move,
                       Killers killers) {
  Moves moves;
  generate_moves(position, kind, moves);
  for (const Move move : moves) {
    moves_.push_back({move == table_move ? kTableMoveRank : rank_of(position, move, history, killers), move});
  }
}

// Most nodes are cut off after a move or two, so selecting beats sorting.
Move MovePicker::next() {
  if (handed_out_ == moves_.size()) return Move::none();
  Ranked* const first = moves_.begin() + handed_out_++;
  std::iter_swap(first, std::ranges::max_element(first, moves_.end(), {}, &Ranked::rank));
  return first->move;
}

}  // namespace sanban::shogi::inline SANBAN_ISA
