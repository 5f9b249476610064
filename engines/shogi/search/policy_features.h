#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engines/shogi/eval/attack_maps.h"
#include "engines/shogi/rules/position.h"

// The features from which the policy judges a move. They are the same for both colours.
namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The two moves that led to a position. Move::none() stands for a pass, or a move that is not known.
struct RecentMoves {
  Move last = Move::none();
  Move before_last = Move::none();
};

// A move's class is its piece's type, and whether it is dropped or promotes.
inline constexpr int kMoveClasses = 29;

inline int class_of(const Position& position, Move move) {
  const int type = to_index(position.moving_type(move));
  return type - 1 + (move.is_drop() ? 14 : 0) + (move.promotes() ? 21 : 0);
}

class PolicyFeatures {
  // Where one square lies from another: up to 8 ranks either way, and up to 8 files to a side. The last is for a
  // move that is not known.
  static constexpr int kOffsets = 17 * 9 + 1;
  // A square's cheapest attacker if any, whether there are more, and its defenders: none, one or more.
  static constexpr int kDefenderStep = 2 * (AttackMaps::kTiers + 1);
  static constexpr int kControls = 3 * kDefenderStep;

  // Each move class has these groups of features, and a move has one feature of each group that concerns it.
  enum Group : int {
    kSquare = 0,
    kFromEnemyKing = kSquare + Board::kCellCount,
    kFromOwnKing = kFromEnemyKing + 2 * kOffsets,
    kFromLastMove = kFromOwnKing + 2 * kOffsets,
    kFromOwnLastMove = kFromLastMove + kOffsets,
    kControl = kFromOwnLastMove + kOffsets,
    kTargets = kControl + 3 * kControls,
    kCover = kTargets + 2 * 64,
    kPieceAhead = kCover + 2 * 24,
    kCountInHand = kPieceAhead + 2 * Piece::kIndexCount,
    kOrigin = kCountInHand + 8,
    kOriginControl = kOrigin + Board::kCellCount,
    kVictim = kOriginControl + 4 * kControls,
    kPerClass = kVictim + 4 * kPieceTypeCount,
  };

 public:
  static constexpr int kCount = kMoveClasses * kPerClass;

  struct Traits {
    bool checks;
    bool is_safe;  // By a rough exchange.
  };

  PolicyFeatures(const Position& position, RecentMoves recent);

  // Calls `add(feature)` for each of a legal move's features.
  template <class Add>
  [[gnu::always_inline]] Traits visit(Move move, int move_class, Add add) const {
    const auto set = [&, first = move_class * kPerClass](Group group, int index) { add(first + group + index); };
    const Square to = move.to();
    const int square = oriented(to);
    const PieceType type = position_.moving_type(move);
    const PieceType victim = position_.at(to).type();
    const Squares reach = attacks(Piece(us_, move.promotes() ? kPromoted[type] : type), to, occupied_);
    bool checks = reach.intersects(enemy_king_);
    int control = control_[to.index()];
    int safe = 0;

    if (move.is_drop()) {
      safe = is_safe(type, control, control >= kDefenderStep);
      set(kCountInHand, 2 * (std::min(position_.hand(us_).count(type), 4) - 1) + safe);
    } else {
      const Square from = move.from();
      const int origin = oriented(from);
      // The piece itself counts among the defenders of its destination, and hides a rook or lance behind it.
      if (control < 2 * kDefenderStep && backed_on_file_.contains(from) && from.column() == to.column())
        control += kDefenderStep;
      safe = is_safe(type, control, control >= 2 * kDefenderStep);
      const int discovers = discoverers_.contains(from) ? 1 : 0;
      checks = checks || discovers != 0;
      set(kOrigin, origin);
      set(kOriginControl, 4 * control_[from.index()] + (newly_attacked_.contains(from) ? 2 : 0) + safe);
      set(kVictim, 4 * to_index(victim) + 2 * discovers + safe);
    }
    set(kSquare, square);
    set(kFromEnemyKing, 2 * from_enemy_king_[square] + safe);
    set(kFromOwnKing, 2 * from_own_king_[square] + in_check_);
    set(kFromLastMove, from_last_move_[square]);
    set(kFromOwnLastMove, from_own_last_move_[square]);
    set(kControl, 3 * control + (in_check_ != 0 ? 2 : static_cast<int>(checks || victim != kNone)));
    set(kTargets, 2 * targets_in(reach) + safe);
    set(kCover, 2 * cover_of(reach) + safe);
    set(kPieceAhead, 2 * pieces_[square] + safe);
    return {checks, safe != 0};
  }

 private:
  friend class DropLogits;

  using OffsetRow = std::array<std::uint8_t, Board::kCellCount>;
  // The last row is for a move that is not known.
  static const std::array<OffsetRow, Board::kCellCount + 1> kOffsetsFrom;

  int oriented(Square square) const { return us_ == kBlack ? square.index() : Board::kCellCount - 1 - square.index(); }

  // A rough exchange: nothing attacks the piece, or it is defended and no cheaper piece does. For each control, without
  // and with a defender, this has a bit for each type that is safe.
  static constexpr auto kSafeTypes = [] {
    constexpr ByType<int> kTierOf{0, 0, 1, 1, 2, 2, 3, 4, 5, 0, 1, 1, 2, 3, 4};
    std::array<std::uint16_t, 128> safe{};  // In whole vectors.
    for (int i = 0; i < 2 * kControls; ++i) {
      const int tier = i / 2 % (AttackMaps::kTiers + 1);
      for (int type = 0; type < kPieceTypeCount; ++type)
        safe[i] |= static_cast<int>(tier == AttackMaps::kTiers || (i % 2 == 1 && tier >= kTierOf.values[type])) << type;
    }
    return safe;
  }();

  static int is_safe(PieceType type, int control, bool is_defended) {
    return kSafeTypes[2 * control + static_cast<int>(is_defended)] >> to_index(type) & 1;
  }

  int targets_in(Squares reach) const {
    const auto has = [&](Squares squares) { return static_cast<int>(reach.intersects(squares)); };
    return has(enemy_king_) + 2 * has(enemy_majors_) + 4 * has(enemy_minors_) + 8 * has(loose_enemies_ & enemy_pawns_) +
           16 * has(loose_enemies_ - enemy_pawns_) +
           32 * static_cast<int>((reach & (enemy_king_ | enemy_majors_ | enemy_minors_)).more_than_one());
  }

  int cover_of(Squares reach) const {
    return 6 * std::min((reach & beside_enemy_king_).count(), 3) + 2 * std::min((reach & weak_squares_).count(), 2) +
           static_cast<int>(reach.intersects(hanging_));
  }

  const Position& position_;
  Side us_;
  int in_check_;
  Squares occupied_;
  Squares enemy_king_;
  Squares enemy_majors_;
  Squares enemy_minors_;
  Squares enemy_pawns_;
  Squares loose_enemies_;  // Undefended.
  Squares beside_enemy_king_;
  Squares weak_squares_;    // Attacked, and beside the own king.
  Squares hanging_;         // Own pieces that have fewer defenders than attackers.
  Squares newly_attacked_;  // By the piece that moved last.
  Squares backed_on_file_;
  Squares discoverers_;
  const std::uint8_t* from_own_king_;
  const std::uint8_t* from_enemy_king_;
  const std::uint8_t* from_last_move_;
  const std::uint8_t* from_own_last_move_;
  std::array<std::uint8_t, 88> control_;  // By square, in whole words.
  // As the mover sees them, after an empty rank.
  std::array<std::uint8_t, Board::kCellCount + Board::kWidth> pieces_{};
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
