#pragma once

#include <cstdint>
#include <string>

#include "common/board/move_list.h"
#include "engines/shogi/rules/piece.h"

namespace sanban::shogi {

// From the low bits: the destination (7), the origin or the dropped type (7), promotion, drop.
class Move {
 public:
  Move() = default;
  constexpr Move(Square from, Square to, bool promotes = false)
      : Move(to.index() | from.index() << kOriginShift | (promotes ? kPromotionBit : 0)) {}
  static constexpr Move drop(PieceType type, Square to) {
    return Move(to.index() | to_index(type) << kOriginShift | kDropBit);
  }
  static constexpr Move from_code(std::uint16_t code) { return Move(code); }
  // Equal to no real move.
  static constexpr Move none() { return Move(0); }

  constexpr explicit operator bool() const { return code_ != 0; }
  constexpr bool is_drop() const { return (code_ & kDropBit) != 0; }
  constexpr bool promotes() const { return (code_ & kPromotionBit) != 0; }
  constexpr Square to() const { return Square(to_of(code_)); }
  constexpr Square from() const { return Square(origin_of(code_)); }
  constexpr PieceType dropped() const { return static_cast<PieceType>(origin_of(code_)); }
  constexpr std::uint16_t code() const { return code_; }

  // The parts of a code, or of a vector of them.
  template <class Code>
  static constexpr Code to_of(Code code) {
    return code & kSquareMask;
  }
  template <class Code>
  static constexpr Code origin_of(Code code) {
    return code >> kOriginShift & kSquareMask;
  }
  template <class Code>
  static constexpr Code promotion_of(Code code) {
    return code >> kPromotionShift & 1;
  }

  // "7g7f", "8h2b+", "P*5e".
  std::string usi() const {
    if (is_drop()) return Piece(kBlack, dropped()).symbol() + '*' + to().name();
    return from().name() + to().name() + (promotes() ? "+" : "");
  }

  constexpr bool operator==(const Move&) const = default;

 private:
  static constexpr int kSquareMask = 127;
  static constexpr int kOriginShift = 7;
  static constexpr int kPromotionShift = 14;
  static constexpr int kPromotionBit = 1 << kPromotionShift;
  static constexpr int kDropBit = 1 << 15;

  constexpr explicit Move(int code) : code_(static_cast<std::uint16_t>(code)) {}

  std::uint16_t code_;
};

// Room past the end of a list for a vector store.
inline constexpr std::size_t kMoveOverhang = 32;

// A real game has at most 593 moves, but surplus pieces are accepted. A square can be reached from eight directions
// and by two knights, each with or without promotion, and by seven drops.
inline constexpr std::size_t kMaxMoves = Board::kCellCount * (10 * 2 + 7) + kMoveOverhang;

using Moves = MoveList<Move, kMaxMoves>;

}  // namespace sanban::shogi
