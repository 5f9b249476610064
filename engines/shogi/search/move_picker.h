#pragma once

#include <array>
#include <cstdint>

#include "engines/shogi/rules/move_generation.h"

namespace sanban::shogi::inline SANBAN_ISA {

// How often each quiet move has cut a search off lately. Drops count apart from board moves.
class QuietHistory {
 public:
  int of(const Position& position, Move move) const {
    return scores_[move.is_drop()][piece_of(position, move)][move.to()];
  }
  void reward(const Position& position, Move move, int bonus);

 private:
  static Piece piece_of(const Position& position, Move move) { return {position.mover(), position.moving_type(move)}; }

  std::array<ByPiece<Board::ByCell<std::int16_t>>, 2> scores_{};
};

using Killers = std::array<Move, 2>;

// Hands out a position's moves, the most promising first: the table's move, captures that do not lose material,
// promotions, killers, and then the rest by their history.
class MovePicker {
 public:
  MovePicker(const Position& position, MoveKind kind, const QuietHistory& history, Move table_move, Killers killers);

  // Move::none() after the last.
  Move next();

 private:
  struct Ranked {
    int rank;
    Move move;
  };

  MoveList<Ranked, kMaxMoves> moves_;
  std::size_t handed_out_ = 0;
};

}  // namespace sanban::shogi::inline SANBAN_ISA
