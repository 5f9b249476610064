#pragma once

#include <cstdint>
#include <optional>

#include "engines/shogi/rules/attacks.h"
#include "engines/shogi/rules/move.h"
#include "engines/shogi/rules/piece.h"

namespace sanban::shogi {

// A position as someone wrote it down, not yet checked.
struct Setup {
  Board::ByCell<Piece> board{};
  BySide<ByType<int>> hands{};
  Side mover = kBlack;
  int move_number = 1;

  bool operator==(const Setup&) const = default;
};

inline namespace SANBAN_ISA {

// A value type: a move gives a new position, so there is nothing to undo. It has no history (see GameLine).
class alignas(SANBAN_AVX512 ? 64 : 16) Position {
 public:
  // Throws InputError for a hand above its limit, two kings of one colour, two pawns on a file, a piece that can
  // never move, or a check on the side that is not to move. Missing kings and surplus pieces are accepted.
  explicit Position(const Setup& setup);
  // The same, but it accepts a check on the side that is not to move, as a board that is being edited must.
  static Position with_any_checks(const Setup& setup) { return {setup, AnyChecks{}}; }
  Setup to_setup() const;

  Side mover() const { return mover_; }
  int move_number() const { return move_number_; }
  Piece at(Square square) const { return board_[square]; }
  const Board::ByCell<Piece>& board() const { return board_; }
  Hand hand(Side side) const { return hands_[side]; }
  std::optional<Square> king(Side side) const { return kings_[side]; }

  Squares occupied() const { return by_side_[kBlack] | by_side_[kWhite]; }
  Squares pieces(Side side) const { return by_side_[side]; }
  template <std::same_as<PieceType>... Types>
  Squares pieces(Types... types) const {
    return (by_type_[types] | ...);
  }
  // Golds, and the promoted pieces that move like them.
  Squares golds() const { return pieces(kGold, kPromotedPawn, kPromotedLance, kPromotedKnight, kPromotedSilver); }
  // The squares that hold something else in `other`.
  Squares differences(const Position& other) const {
    Squares found = by_side_[kBlack] ^ other.by_side_[kBlack];
    for (int type = 1; type < kPieceTypeCount; ++type) found |= by_type_.values[type] ^ other.by_type_.values[type];
    return found;
  }

  bool in_check() const { return checkers_.any(); }
  // Whether the side that is not to move is in check, which no legal move brings about.
  bool can_capture_king() const;
  Squares checkers() const { return checkers_; }
  // The mover's pieces that shield its king from a slider.
  Squares pinned() const { return pinned_; }
  // The pieces of `side` that attack `square`, were `occupied` the squares that block sliders.
  Squares attackers(Side side, Square square, Squares occupied) const;
  // The sliders of `side` that would attack `square` on an empty board.
  Squares sliders_aiming_at(Side side, Square square) const {
    const auto from = [&](PieceType type) { return reach_of(Piece(opponent(side), type), square); };
    return pieces(side) & ((from(kLance) & pieces(kLance)) | (from(kBishop) & pieces(kBishop, kHorse)) |
                           (from(kRook) & pieces(kRook, kDragon)));
  }
  // The mover's pieces that stand alone between one of its sliders and the other king, which must be there.
  Squares discovered_check_candidates() const {
    const Square target = *king(opponent(mover_));
    Squares found;
    for (const Square slider : sliders_aiming_at(mover_, target)) {
      const Squares blockers = between(target, slider) & occupied();
      if (!blockers.more_than_one()) found |= blockers;
    }
    return found & pieces(mover_);
  }

  // A hash of the board, the hands and the side to move.
  std::uint64_t key() const { return board_key_ + hands_key_; }
  // Its two parts.
  std::uint64_t board_key() const { return board_key_; }
  std::uint64_t hands_key() const { return hands_key_; }
  std::uint64_t key_after(Move move) const;

  // The piece that `move` takes up, from the board or from the hand.
  PieceType moving_type(Move move) const { return move.is_drop() ? move.dropped() : at(move.from()).type(); }

  Moves legal_moves() const;
  // The move must be legal.
  Position after(Move move) const { return {*this, move}; }
  void play(Move move);
  // Hands the turn over, which only a search may do, and not in check.
  void pass();

 private:
  struct AnyChecks {};

  Position(const Setup& setup, AnyChecks);
  Position(const Position& before, Move move);

  void put(Piece piece, Square square);
  Piece lift(Square square);
  void add_to_hand(Side side, PieceType type);
  void end_turn();
  void find_checks_and_pins();
  Squares stepping_attackers(Side side, Square square) const;

  ByType<Squares> by_type_{};
  BySide<Squares> by_side_{};
  Squares checkers_;
  Squares pinned_;
  BySide<Hand> hands_{};
  std::uint64_t board_key_ = 0;
  std::uint64_t hands_key_ = 0;
  int move_number_;
  Board::ByCell<Piece> board_{};
  BySide<std::optional<Square>> kings_{};
  Side mover_;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
