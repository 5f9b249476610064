#include "engines/shogi/eval/tensions.h"

#include <algorithm>

namespace sanban::shogi::inline SANBAN_ISA::tensions {
namespace {

struct Zone {
  Squares squares;
  // As the king's side sees them, mirrored so that the king is not on the right.
  BySide<Board::ByCell<std::uint8_t>> places;
};

constexpr auto kZones = [] {
  Board::ByCell<Zone> zones{};
  for (const Square king : Board::cells()) {
    for (const Square square : Board::cells()) {
      const int columns = square.column() - king.column();
      const int rows = square.row() - king.row();
      if (square == king || std::max({columns, -columns, rows, -rows}) > kZoneReach) continue;
      zones[king].squares |= Squares(square);
      for (const Side side : kSides) {
        const int turn = side == kBlack ? 1 : -1;
        const int mirror = View{side, king}.turned(king).column() > Board::kWidth / 2 ? -1 : 1;
        zones[king].places[side][square] =
            static_cast<std::uint8_t>((turn * rows + kZoneReach) * kZoneWidth + turn * mirror * columns + kZoneReach);
      }
    }
  }
  return zones;
}();

// The squares that some pieces attack.
struct Control {
  Squares once;
  Squares twice;

  void add(Squares reach) {
    twice |= once & reach;
    once |= reach;
  }
  int count(Square square) const { return (once.contains(square) ? 1 : 0) + (twice.contains(square) ? 1 : 0); }
};

// As much of a Position as tensions depend on.
class Placement {
 public:
  explicit Placement(std::span<const Feature> features) {
    for (const Feature feature : features) {
      if (feature.is_in_hand()) {
        hands_[feature.piece().side()].add(feature.piece().type());
        continue;
      }
      board_[feature.square()] = feature.piece();
      by_side_[feature.piece().side()] |= Squares(feature.square());
      by_type_[feature.piece().type()] |= Squares(feature.square());
    }
  }

  Piece at(Square square) const { return board_[square]; }
  Hand hand(Side side) const { return hands_[side]; }
  Squares occupied() const { return by_side_[kBlack] | by_side_[kWhite]; }
  Squares pieces(Side side) const { return by_side_[side]; }
  template <std::same_as<PieceType>... Types>
  Squares pieces(Types... types) const {
    return (by_type_[types] | ...);
  }

 private:
  Board::ByCell<Piece> board_{};
  BySide<Hand> hands_{};
  BySide<Squares> by_side_{};
  ByType<Squares> by_type_{};
};

// What one side's pieces attack.
struct Forces {
  struct Major {
    PieceType type;
    Squares moves;
  };

  Squares by_pawns;
  Squares by_bishops;  // These two leave out promoted ones.
  Squares by_rooks;
  Control without_king;
  Control all;
  MoveList<Major, 4> majors;  // Of a position with surplus pieces, the first few.
};

template <Side Owner, class Pieces>
void muster(const Pieces& position, Square king, Forces& forces) {
  const Squares own = position.pieces(Owner);
  const Squares occupied = position.occupied();
  forces.by_pawns = (own & position.pieces(kPawn)).template shifted<forward(Owner)>();
  Control control{.once = forces.by_pawns};
  const Squares steppers = own - position.pieces(kPawn, kLance, kBishop, kRook, kHorse, kDragon, kKing);
  steppers.for_each([&](Square from) { control.add(reach_of(position.at(from), from)); });
  for (const Square from : position.pieces(kLance) & own) control.add(lance_attacks(Owner, from, occupied));
  const auto add_major = [&](Square from, Squares reach, Squares& by_unpromoted) {
    const PieceType type = position.at(from).type();
    if (is_promoted(type)) {
      reach |= king_attacks(from);
    } else {
      by_unpromoted |= reach;
    }
    control.add(reach);
    if (!forces.majors.full()) forces.majors.push_back({type, reach - own});
  };
  for (const Square from : position.pieces(kBishop, kHorse) & own)
    add_major(from, bishop_attacks(from, occupied), forces.by_bishops);
  for (const Square from : position.pieces(kRook, kDragon) & own)
    add_major(from, rook_attacks(from, occupied), forces.by_rooks);
  forces.without_king = control;
  control.add(king_attacks(king));
  forces.all = control;
}

// Lists the tensions of one side.
template <class Pieces>
class Survey {
 public:
  Survey(const Pieces& position, Side side, Square king, const BySide<Forces>& forces)
      : position_(position), side_(side), king_(king), own_(forces[side]), enemy_(forces[opponent(side)]) {}

  void write_to(List& list) {
    out_ = list.begin();
    add_zone();
    add_attacked_pieces();
    add_mobility();
    add_checks();
    add_entries();
    list.set_end(out_);
  }

 private:
  void add(int tension) { *out_++ = static_cast<std::uint16_t>(tension); }
  // Without a branch, which the processor would often guess wrongly.
  void add_if(bool holds, int tension) {
    *out_ = static_cast<std::uint16_t>(tension);
    out_ += holds ? 1 : 0;
  }

  void add_zone() {
    const Zone& zone = kZones[king_];
    for (const Square square : enemy_.all.once & zone.squares) {
      const int occupant = (position_.at(square) ? 1 : 0) + (position_.pieces(side_).contains(square) ? 1 : 0);
      add(in_zone(zone.places[side_][square], enemy_.all.count(square), own_.without_king.count(square), occupant));
    }
  }

  void add_attacked_pieces() {
    for (const Square square : position_.pieces(side_) & enemy_.all.once) {
      const int attackers = enemy_.by_pawns.contains(square) ? 0 : enemy_.all.count(square);
      add(attacked(position_.at(square).type(), attackers, own_.all.count(square)));
    }
  }

  void add_mobility() {
    for (const auto& [type, moves] : own_.majors)
      add(mobile(type, std::min((moves - enemy_.all.once).count(), kMostMobility)));
  }

  void add_checks() {
    const Hand hand = position_.hand(opponent(side_));
    // The king cannot take a piece that is backed up.
    const Squares safe = (~own_.all.once | (enemy_.all.once - own_.without_king.once)) - position_.occupied();
    const Squares lines = bishop_attacks(king_, position_.occupied()) | rook_attacks(king_, position_.occupied());
    const Squares checking = safe & (lines | reach_of(Piece(side_, kKnight), king_));
    for (const PieceType type : {kLance, kKnight, kSilver, kGold, kBishop, kRook}) {
      const bool has_square = checking.intersects(reach_of(Piece(side_, type), king_));
      const bool has_piece = hand.has(type);
      add_if(has_square && has_piece, open_to_check(type));
    }
  }

  void add_entries() {
    const Side enemy = opponent(side_);
    const Squares safe = ~own_.all.once | (enemy_.all.twice - own_.without_king.once);
    const Squares entries = (kPromotionZone[enemy] & safe) - position_.pieces(enemy);
    add_if(entries.intersects(enemy_.by_pawns), open_to_entry(kPawn));
    add_if(entries.intersects(enemy_.by_bishops), open_to_entry(kBishop));
    add_if(entries.intersects(enemy_.by_rooks), open_to_entry(kRook));
  }

  const Pieces& position_;
  Side side_;
  Square king_;
  const Forces& own_;
  const Forces& enemy_;
  std::uint16_t* out_ = nullptr;
};

template <class Pieces>
[[gnu::flatten]] void find_in(const Pieces& position, BySide<Square> kings, Lists& lists) {
  BySide<Forces> forces;
  muster<kBlack>(position, kings[kBlack], forces[kBlack]);
  muster<kWhite>(position, kings[kWhite], forces[kWhite]);
  for (const Side side : kSides) Survey(position, side, kings[side], forces).write_to(lists[side]);
}

}  // namespace

void find(const Position& position, Lists& lists) {
  find_in(position, {View::of(position, kBlack).king, View::of(position, kWhite).king}, lists);
}

void find(std::span<const Feature> features, BySide<Square> kings, Lists& lists) {
  find_in(Placement(features), kings, lists);
}

}  // namespace sanban::shogi::inline SANBAN_ISA::tensions
