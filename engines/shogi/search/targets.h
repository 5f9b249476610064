#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engines/shogi/eval/attack_maps.h"
#include "engines/shogi/eval/lane_numbers.h"
#include "engines/shogi/rules/position.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The squares that are worth attacking or defending, for the side to move.
class Targets {
 public:
  static constexpr int kThreats = 64;
  static constexpr int kCovers = 24;

  template <class Number>
  struct Hits {
    // A bit each for the king, a major piece, a minor one, a loose pawn, another loose piece, and a fork.
    Number threats;
    // How many squares beside each king it covers, and whether it defends a hanging piece.
    Number cover;
  };

  Targets(const Position& position, const AttackMaps& own, const AttackMaps& enemy);

  // Of the mover's piece on that square.
  [[gnu::always_inline]] Hits<int> hits(int type, int square) const {
    const Squares reach = attacks_from(type, square);
    return hits_by<int>([&](Squares set) { return static_cast<int>(reach.intersects(set)); },
                        [&](Squares set) { return (reach & set).count(); });
  }
#if SANBAN_AVX2
  Hits<LaneNumbers> hits(LaneNumbers type, LaneNumbers square) const;
#endif

 private:
  enum Kind : std::uint8_t {
    kEnemyKing,
    kMajor,
    kMinor,
    kLoosePawn,  // Undefended.
    kLoosePiece,
    kBesideEnemyKing,
    kWeak,     // Attacked, and beside the own king.
    kHanging,  // An own piece that has fewer defenders than attackers.
    kKinds,
  };

  [[gnu::always_inline]] Squares attacks_from(int type, int square) const {
    return attacks(Piece(us_, static_cast<PieceType>(type)), Square(square), occupied_);
  }

  // The two say whether the piece reaches a set, and how many of its squares.
  template <class Number, class Reaches, class Count>
  [[gnu::always_inline]] Hits<Number> hits_by(Reaches reaches, Count count) const {
    const auto has = [&](Kind kind) { return reaches(sets_[kind]); };
    const Number forks = is_at_least(count(sets_[kEnemyKing] | sets_[kMajor] | sets_[kMinor]), 2);
    return {
        has(kEnemyKing) + 2 * has(kMajor) + 4 * has(kMinor) + 8 * has(kLoosePawn) + 16 * has(kLoosePiece) + 32 * forks,
        6 * min_of(count(sets_[kBesideEnemyKing]), 3) + 2 * min_of(count(sets_[kWeak]), 2) + has(kHanging)};
  }

  Side us_;
  Squares occupied_;
  std::array<Squares, kKinds> sets_;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
