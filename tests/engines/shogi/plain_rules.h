#pragma once

#include <optional>
#include <set>
#include <string>

#include "engines/shogi/rules/position.h"

// The rules square by square, with no table and no bitboard: the twin that the generator must agree with.
namespace sanban::shogi::plain {

// Whether `piece` may go by `step`, seen from its own side, on an open board.
inline bool has_step(PieceType type, int right, int ahead) {
  const bool adjacent = std::abs(right) <= 1 && std::abs(ahead) <= 1;
  const bool straight = right == 0 || ahead == 0;
  const bool diagonal = std::abs(right) == std::abs(ahead);
  switch (type) {
    case kPawn:
      return right == 0 && ahead == 1;
    case kLance:
      return right == 0 && ahead > 0;
    case kKnight:
      return std::abs(right) == 1 && ahead == 2;
    case kSilver:
      return adjacent && (diagonal || ahead == 1);
    case kBishop:
      return diagonal;
    case kRook:
      return straight;
    case kKing:
      return adjacent;
    case kHorse:
      return diagonal || adjacent;
    case kDragon:
      return straight || adjacent;
    default:
      return adjacent && (straight || ahead == 1);
  }
}

inline bool attacks(const Setup& setup, Square from, Square to) {
  const Piece piece = setup.board[from];
  const int columns = to.column() - from.column();
  const int rows = to.row() - from.row();
  if (from == to || !has_step(piece.type(), columns, piece.side() == kBlack ? -rows : rows)) return false;
  if (piece.type() == kKnight) return true;
  const Step step{(columns > 0) - (columns < 0), (rows > 0) - (rows < 0)};
  for (Square square = *from.moved(step); square != to; square = *square.moved(step)) {
    if (setup.board[square]) return false;
  }
  return true;
}

inline bool in_check(const Setup& setup, Side side) {
  for (const Square king : Board::cells()) {
    if (setup.board[king] != Piece(side, kKing)) continue;
    for (const Square from : Board::cells()) {
      if (setup.board[from] && setup.board[from].side() != side && attacks(setup, from, king)) return true;
    }
  }
  return false;
}

inline int ranks_ahead(Side side, Square square) { return side == kBlack ? square.row() : 8 - square.row(); }

inline bool could_move_on(Side side, PieceType type, Square square) {
  return ranks_ahead(side, square) >= (type == kKnight ? 2 : type == kPawn || type == kLance ? 1 : 0);
}

inline Setup after(Setup setup, Move move) {
  const Side us = setup.mover;
  if (move.is_drop()) {
    --setup.hands[us][move.dropped()];
    setup.board[move.to()] = Piece(us, move.dropped());
  } else {
    const PieceType type = setup.board[move.from()].type();
    if (setup.board[move.to()]) ++setup.hands[us][kUnpromoted[setup.board[move.to()].type()]];
    setup.board[move.to()] = Piece(us, move.promotes() ? kPromoted[type] : type);
    setup.board[move.from()] = Piece();
  }
  setup.mover = opponent(us);
  ++setup.move_number;
  return setup;
}

inline std::set<std::string> legal_moves(const Setup& setup) {
  const Side us = setup.mover;
  std::set<std::string> moves;
  const auto consider = [&](Move move) {
    const Setup next = after(setup, move);
    if (in_check(next, us) || !could_move_on(us, next.board[move.to()].type(), move.to())) return;
    if (move.is_drop() && move.dropped() == kPawn) {
      for (int row = 0; row < 9; ++row) {
        if (setup.board[Square(move.to().column(), row)] == Piece(us, kPawn)) return;
      }
      if (in_check(next, next.mover) && legal_moves(next).empty()) return;
    }
    moves.insert(move.usi());
  };
  for (const Square to : Board::cells()) {
    if (setup.board[to] && setup.board[to].side() == us) continue;
    for (const PieceType type : kHandTypes) {
      if (!setup.board[to] && setup.hands[us][type] > 0) consider(Move::drop(type, to));
    }
    for (const Square from : Board::cells()) {
      if (!setup.board[from] || setup.board[from].side() != us || !attacks(setup, from, to)) continue;
      consider(Move(from, to));
      const bool touches_zone = ranks_ahead(us, from) < 3 || ranks_ahead(us, to) < 3;
      if (touches_zone && can_promote(setup.board[from].type())) consider(Move(from, to, /*promotes=*/true));
    }
  }
  return moves;
}

}  // namespace sanban::shogi::plain
