#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engines/shogi/eval/attack_maps.h"
#include "engines/shogi/rules/position.h"
#include "engines/shogi/search/move_parts.h"
#include "engines/shogi/search/targets.h"

// The features from which the policy judges a move. They are the same for both colours.
namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The two moves that led to a position. Move::none() stands for a pass, or a move that is not known.
struct RecentMoves {
  Move last = Move::none();
  Move before_last = Move::none();
};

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
    kCover = kTargets + 2 * Targets::kThreats,
    kPieceAhead = kCover + 2 * Targets::kCovers,
    kCountInHand = kPieceAhead + 2 * Piece::kIndexCount,
    kOrigin = kCountInHand + 8,
    kOriginControl = kOrigin + Board::kCellCount,
    kVictim = kOriginControl + 4 * kControls,
    kPerClass = kVictim + 4 * kPieceTypeCount,
  };

 public:
  static constexpr int kCount = kMoveClasses * kPerClass;

  template <class Number>
  struct Traits {
    Number checks;
    Number is_safe;  // By a rough exchange.
  };

  PolicyFeatures(const Position& position, RecentMoves recent);

  // Calls `add(feature)` for each of a legal move's features.
  template <class Number, class Add>
  [[gnu::always_inline]] Traits<Number> visit(const MoveParts<Number>& move, Add add) const {
    const auto set = [&, first = move.move_class * kPerClass](int group, Number index) { add(first + group + index); };
    const Number square = oriented(move.to);
    const auto [threats, cover] =
        targets_.hits(choose(move.promotes, look_up(kPromoted.values, move.type), move.type), move.to);
    Number checks = threats & 1;
    Number control = look_up(control_, move.to);
    Number safe = 0;

    if (move.is_drop) {
      safe = is_safe(move.type, control, is_at_least(control, kDefenderStep));
      set(kCountInHand, 2 * (min_of(look_up(hand_.values, move.type), 4) - 1) + safe);
    } else {
      // The piece itself counts among the defenders of its destination, and hides a rook or lance behind it.
      const Number keeps_file = is_equal(look_up(kColumns, move.from), look_up(kColumns, move.to));
      control = control + kDefenderStep * (is_at_least(2 * kDefenderStep - 1, control) &
                                           is_in(backed_on_file_, move.from) & keeps_file);
      safe = is_safe(move.type, control, is_at_least(control, 2 * kDefenderStep));
      const Number discovers = is_in(discoverers_, move.from);
      checks = checks | discovers;
      set(kOrigin, oriented(move.from));
      set(kOriginControl, 4 * look_up(control_, move.from) + 2 * is_in(newly_attacked_, move.from) + safe);
      set(kVictim, 4 * move.victim + 2 * discovers + safe);
    }
    set(kSquare, square);
    set(kFromEnemyKing, 2 * look_up(*from_enemy_king_, square) + safe);
    set(kFromOwnKing, 2 * look_up(*from_own_king_, square) + in_check_);
    set(kFromLastMove, look_up(*from_last_move_, square));
    set(kFromOwnLastMove, look_up(*from_own_last_move_, square));
    set(kControl, 3 * control + (in_check_ != 0 ? 2 : checks | min_of(move.victim, 1)));
    set(kTargets, 2 * threats + safe);
    set(kCover, 2 * cover + safe);
    set(kPieceAhead, 2 * look_up(pieces_ahead_, move.to) + safe);
    return {checks, safe};
  }

 private:
  using Bytes = std::array<std::uint8_t, Board::kCellCount>;
  // The last row is for a move that is not known.
  static const std::array<Bytes, Board::kCellCount + 1> kOffsetsFrom;
  static constexpr auto kColumns = [] {
    Bytes columns{};
    for (const Square square : Board::cells()) columns[square.index()] = static_cast<std::uint8_t>(square.column());
    return columns;
  }();

  PolicyFeatures(const Position& position, RecentMoves recent, const BySide<AttackMaps>& maps);

  template <class Number>
  Number oriented(Number square) const {
    return us_ == kBlack ? square : Board::kCellCount - 1 - square;
  }

  // A rough exchange: nothing attacks the piece, or it is defended and no cheaper piece does. For each control, without
  // and with a defender, this has a bit for each type that is safe.
  static constexpr auto kSafeTypes = [] {
    constexpr ByType<int> kTierOf{0, 0, 1, 1, 2, 2, 3, 4, 5, 0, 1, 1, 2, 3, 4};
    std::array<std::uint16_t, 2 * kControls> safe{};
    for (int i = 0; i < 2 * kControls; ++i) {
      const int tier = i / 2 % (AttackMaps::kTiers + 1);
      for (int type = 0; type < kPieceTypeCount; ++type)
        safe[i] |= static_cast<int>(tier == AttackMaps::kTiers || (i % 2 == 1 && tier >= kTierOf.values[type])) << type;
    }
    return safe;
  }();

  template <class Number>
  static Number is_safe(Number type, Number control, Number is_defended) {
    return look_up(kSafeTypes, 2 * control + is_defended) >> type & 1;
  }

  Side us_;
  int in_check_;
  Targets targets_;
  Squares newly_attacked_;  // By the piece that moved last.
  Squares backed_on_file_;
  Squares discoverers_;
  ByType<std::uint8_t> hand_{};
  const Bytes* from_own_king_;
  const Bytes* from_enemy_king_;
  const Bytes* from_last_move_;
  const Bytes* from_own_last_move_;
  std::array<std::uint8_t, 88> control_;  // By square, in whole words.
  Bytes pieces_ahead_;                    // As if the mover were Black.
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
