#include "engines/othello/eval/evaluation.h"

#include <algorithm>
#include <array>

namespace sanban::othello::inline SANBAN_ISA {
namespace {

// What one of each is worth.
struct Weights {
  int mobility;     // Times kMobilityCurve / 100.
  int corner;       // Owned.
  int corner_move;  // For the side to move.
  int x_square;     // Diagonally next to an empty corner.
  int c_square;     // On an edge, next to an empty corner.
  int anchored;     // On an edge, in an unbroken run from an own corner.
  int edge;
  int frontier;  // An empty square next to the side's discs, which may become a move for the opponent.
  int disc;
  int turn;
};

// Blended by the number of empty squares.
constexpr Weights kOpening{900, 900, 600, -800, -150, 100, 20, -60, -10, 100};
constexpr Weights kEnding{700, 400, 400, -300, -50, 150, 20, -60, 20, 200};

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
  const Weights leads{
      .mobility = kMobilityCurve[own_moves.count()] - kMobilityCurve[other_moves.count()],
      .corner = lead_in(kCorners),
      .corner_move = own_moves.intersects(kCorners) ? 1 : 0,
      .x_square = lead_in(risky - kEdges),
      .c_square = lead_in(risky & kEdges),
      .anchored = anchored_discs(discs.own).count() - anchored_discs(discs.other).count(),
      .edge = lead_in(kEdges),
      .frontier = (surroundings(discs.own) & empties).count() - (surroundings(discs.other) & empties).count(),
      .disc = lead_in(Squares::all()),
  };
  const auto weigh = [&leads](const Weights& w) {
    return w.mobility * leads.mobility / 100 + w.corner * leads.corner + w.corner_move * leads.corner_move +
           w.x_square * leads.x_square + w.c_square * leads.c_square + w.anchored * leads.anchored +
           w.edge * leads.edge + w.frontier * leads.frontier + w.disc * leads.disc + w.turn;
  };
  const int open = empties.count();
  const int blend = (weigh(kOpening) * open + weigh(kEnding) * (Board::kCellCount - open)) / Board::kCellCount;
  // A certain wipe-out must stay better than any guess.
  return std::clamp(blend, -(kMaxScore - 1) * kDisc, (kMaxScore - 1) * kDisc);
}

}  // namespace sanban::othello::inline SANBAN_ISA
