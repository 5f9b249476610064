#include "engines/shogi/search/see.h"

#include <algorithm>

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

constexpr std::array kCheapestFirst{kPawn,           kLance,  kPromotedPawn,   kKnight, kPromotedLance,
                                    kPromotedKnight, kSilver, kPromotedSilver, kGold,   kBishop,
                                    kHorse,          kRook,   kDragon,         kKing};

Square cheapest(const Position& position, Squares attackers) {
  for (const PieceType type : kCheapestFirst) {
    if (attackers.intersects(position.pieces(type))) return (attackers & position.pieces(type)).first();
  }
  return attackers.first();
}

// What `side` gains by taking the piece of type `exposed`, or by leaving it.
Score recapture_gain(const Position& position, Square square, Side side, PieceType exposed, Squares occupied) {
  const Squares attackers = position.attackers(side, square, occupied) & occupied;
  if (attackers.empty()) return 0;
  const Square from = cheapest(position, attackers);
  const PieceType capturer = position.at(from).type();
  occupied ^= Squares(from);
  if (capturer == kKing)
    return position.attackers(opponent(side), square, occupied).intersects(occupied) ? 0 : capture_value(exposed);
  return std::max(capture_value(exposed) - recapture_gain(position, square, opponent(side), capturer, occupied), 0);
}

}  // namespace

Score see(const Position& position, Move move) {
  const Squares occupied = move.is_drop() ? position.occupied() : position.occupied() ^ Squares(move.from());
  return capture_value(position.at(move.to()).type()) -
         recapture_gain(position, move.to(), opponent(position.mover()), position.moving_type(move), occupied);
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
