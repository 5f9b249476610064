#include "engines/shogi/records/csa_notation.h"

namespace sanban::shogi::inline SANBAN_ISA {

std::string csa_move(const Position& position, Move move) {
  const auto digit = [](int number) { return static_cast<char>('0' + number); };
  const PieceType type = position.moving_type(move);
  const std::string_view piece = kCsaPieces[move.promotes() ? kPromoted[type] : type];
  return {kCsaSigns[position.mover()],
          digit(move.is_drop() ? 0 : file_of(move.from())),
          digit(move.is_drop() ? 0 : rank_of(move.from())),
          digit(file_of(move.to())),
          digit(rank_of(move.to())),
          piece[0],
          piece[1]};
}

}  // namespace sanban::shogi::inline SANBAN_ISA
