#include "engines/othello/eval/evaluation.h"

#include <algorithm>
#include <array>

namespace sanban::othello::inline SANBAN_ISA {
namespace {

// How far the side to move leads in each feature, or what a lead of one is worth.
struct Features {
  int mobility;     // By kMobilityCurve, so its weight is for 100.
  int corner;       // Owned.
  int corner_move;  // Whether one can be taken.
  int x_square;     // Diagonally next to an empty corner.
  int c_square;     // On an edge, next to an empty corner.
  int anchored;     // On an edge, in an unbroken run from an own corner.
  int edge;
  int frontier;  // Discs next to an empty square, which give the opponent moves.
  int opening;   // Empty squares next to the side's discs.
  int disc;
  int turn;  // Evens out the scores of odd and even depths.
};

// The weights slide from the first set to the second as the board fills.
constexpr int kEarlyEmpties = 52;
constexpr int kLateEmpties = 12;
constexpr Features kEarly{330, 1800, 600, -1300, -300, 140, 60, -90, -60, -15, -240};
constexpr Features kLate{410, 280, 550, -50, 0, 100, 20, -180, 30, 45, 0};

// 100 times the square root of the number of moves: the first few matter most.
constexpr auto kMobilityCurve = [] {
  std::array<int, Board::kCellCount> curve{};
  for (int moves = 0, root = 0; moves < Board::kCellCount; ++moves) {
    while (root * root < moves * 100 * 100) ++root;
    curve[moves] = root;
  }
  return curve;
}();

constexpr Squares kEdges = kSideColumns | kEndRows;

Squares anchored_discs(Squares discs) {
  const Squares corners = discs & kCorners;
  return corners.empty() ? corners : corners.flood_fill(discs & kEdges);
}

}  // namespace

int evaluate(const Discs& discs) {
  const Squares own_moves = discs.playable();
  const Squares other_moves = discs.after_pass().playable();
  if ((own_moves | other_moves).empty()) return discs.final_score() * kDisc;

  const Squares empties = discs.empties();
  const Squares risky = surroundings(empties & kCorners);
  const auto lead_in = [&discs](Squares squares) {
    return (discs.own & squares).count() - (discs.other & squares).count();
  };
  const Features leads{
      .mobility = kMobilityCurve[own_moves.count()] - kMobilityCurve[other_moves.count()],
      .corner = lead_in(kCorners),
      .corner_move = int{own_moves.intersects(kCorners)} - int{other_moves.intersects(kCorners)},
      .x_square = lead_in(risky - kEdges),
      .c_square = lead_in(risky & kEdges),
      .anchored = anchored_discs(discs.own).count() - anchored_discs(discs.other).count(),
      .edge = lead_in(kEdges),
      .frontier = lead_in(surroundings(empties)),
      .opening = (surroundings(discs.own) & empties).count() - (surroundings(discs.other) & empties).count(),
      .disc = lead_in(Squares::all()),
  };
  const auto weigh = [&leads](const Features& w) {
    return w.mobility * leads.mobility / 100 + w.corner * leads.corner + w.corner_move * leads.corner_move +
           w.x_square * leads.x_square + w.c_square * leads.c_square + w.anchored * leads.anchored +
           w.edge * leads.edge + w.frontier * leads.frontier + w.opening * leads.opening + w.disc * leads.disc + w.turn;
  };
  constexpr int kSpan = kEarlyEmpties - kLateEmpties;
  const int earliness = std::clamp(empties.count() - kLateEmpties, 0, kSpan);
  const int blend = (weigh(kEarly) * earliness + weigh(kLate) * (kSpan - earliness)) / kSpan;
  // A certain wipe-out must stay better than any guess.
  return std::clamp(blend, -(kMaxScore - 1) * kDisc, (kMaxScore - 1) * kDisc);
}

}  // namespace sanban::othello::inline SANBAN_ISA
