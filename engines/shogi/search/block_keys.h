#pragma once

#include <array>
#include <cstdint>

#include "common/random.h"
#include "engines/shogi/rules/position.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// A hash of each block of three by three squares. A fight in one of them is the same fight whatever the others hold.
class BlockKeys {
 public:
  static constexpr int kCount = 9;

  BlockKeys() = default;
  explicit BlockKeys(const Position& position) {
    for (const Square square : position.occupied()) toggle(position.at(square), square);
  }

  // `move` leads from `before` to `after`.
  void play(const Position& before, Move move, const Position& after) {
    if (!move.is_drop()) toggle(before.at(move.from()), move.from());
    toggle(before.at(move.to()), move.to());
    toggle(after.at(move.to()), move.to());
  }

  std::uint16_t operator[](int block) const { return keys_[block]; }
  std::uint16_t around(Square square) const { return keys_[block_of(square)]; }
  bool operator==(const BlockKeys&) const = default;

 private:
  static int block_of(Square square) { return square.row() / 3 * 3 + square.column() / 3; }

  void toggle(Piece piece, Square square) {
    const auto key = static_cast<std::uint16_t>(scramble(piece.index() * Board::kCellCount + square.index()));
    keys_[block_of(square)] ^= piece ? key : 0;
  }

  std::array<std::uint16_t, kCount> keys_{};
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
