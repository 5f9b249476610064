#include "engines/othello/search/endgame/solver.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "engines/othello/eval/evaluation.h"
#include "engines/othello/rules/last_flips.h"
#include "engines/othello/rules/wide_discs.h"
#include "engines/othello/search/endgame/parity.h"
#include "engines/othello/search/endgame/sorted_moves.h"
#include "tests/engines/othello/samples.h"

namespace sanban::othello {
namespace {

// Alpha-beta to the end of the game, with no table and no ordering.
int plain_solve(const Discs& discs, int alpha = -kMaxScore, int beta = kMaxScore) {
  if (discs.is_over()) return discs.final_score();
  if (discs.playable().empty()) return -plain_solve(discs.after_pass(), -beta, -alpha);
  for (const Square square : discs.playable()) {
    alpha = std::max(alpha, -plain_solve(discs.after(square), -beta, -alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

Discs after(const Discs& discs, Move move) { return move.is_pass() ? discs.after_pass() : discs.after(move.square()); }

// White is to move, and loses by 14.
Discs nineteen_empties() { return game_of(kSampleGame.substr(0, 2 * 41)).position().discs(); }

struct SolverOn {
  explicit SolverOn(int size) : threads(size), midgame(built_in_net(), size, 1) {}

  ThreadPool threads;
  Midgame midgame;
  endgame::Solver solver{midgame, threads, 2};
};

TEST(LastFlips, CountsWhatAMoveFlips) {
  Random random(1);
  for (int round = 0; round < 20'000; ++round) {
    const Square square(round % Board::kCellCount);
    const Squares own = Squares(random.next() & (round % 3 == 0 ? random.next() : UINT64_MAX)) - Squares(square);
    const Discs discs{own, ~own - Squares(square)};
    ASSERT_EQ(count_last_flips(own, square), discs.flips(square).count()) << own.diagram();
  }
}

TEST(WideDiscs, PlaysAsDiscsDo) {
  Random random(2);
  for (int round = 0; round < 500; ++round) {
    const Discs discs = random_position(random, round % 60).discs();
    const WideDiscs wide(discs);
    ASSERT_EQ(wide.playable(discs.empties()), discs.playable());
    ASSERT_EQ(wide.after_pass().narrow(), discs.after_pass());
    for (const Square square : discs.playable()) {
      ASSERT_EQ(wide.flips(square), discs.flips(square));
      ASSERT_EQ(wide.after(square).playable(discs.after(square).empties()), discs.after(square).playable());
      ASSERT_EQ(wide.after(square).narrow(), discs.after(square));
    }
  }
}

// Diagrams can have more moves than a batch has lanes.
TEST(SortedMoves, HandsOutEveryMoveOnceByFallingScore) {
  constexpr int kEmpties = 12;
  Random random(7);
  int most_moves = 0;
  for (int round = 0; round < 500; ++round) {
    Squares empties;
    while (empties.count() < kEmpties) empties |= Squares(Square(random.below(Board::kCellCount)));
    const Squares own(random.next());
    const Discs discs{own - empties, ~own - empties};
    const Squares odd = endgame::odd_quadrants(empties);
    most_moves = std::max(most_moves, discs.playable().count());
    endgame::SortedMoves<kEmpties> sorted(discs, discs.playable(), odd);
    int previous = INT32_MAX;
    for (Squares left = discs.playable(); left.any(); sorted.drop_best()) {
      const auto [child, replies] = sorted.best();
      const Square square = (empties - child.empties()).first();
      ASSERT_TRUE(left.contains(square));
      ASSERT_EQ(child, discs.after(square));
      ASSERT_EQ(replies, child.playable());
      const auto features = endgame::features_of(square, child, replies);
      const auto score = static_cast<int>(features.fastest_first_score(odd) + features.long_term_score());
      ASSERT_LE(score, std::exchange(previous, score));
      left ^= Squares(square);
    }
  }
  EXPECT_GT(most_moves, 8);
}

// No game leads to these. They are lopsided, and full of passes and of squares that stay empty.
TEST(ExactSolver, AgreesWithPlainSearchOnDiagrams) {
  Random random(3);
  SolverOn one(1);
  for (int round = 0; round < 240; ++round) {
    Squares empties;
    while (empties.count() < round % 12) empties |= Squares(Square(random.below(Board::kCellCount)));
    Squares own = Squares::all();
    for (int thinning = 0; thinning <= round % 5; ++thinning) own &= Squares(random.next());
    const Discs few{own - empties, ~own - empties};
    for (const Discs& discs : {few, few.after_pass()}) {
      const Solution solution = one.solver.solve(discs);
      ASSERT_TRUE(solution.exact());
      ASSERT_EQ(solution.score, plain_solve(discs)) << Position(discs.own, discs.other, kBlack).to_text();
      ASSERT_EQ(-plain_solve(after(discs, solution.move)), solution.score);
    }
  }
}

TEST(ExactSolver, TellsWinFromDrawFromLoss) {
  Random random(4);
  SolverOn one(1);
  for (int round = 0; round < 300; ++round) {
    const Discs discs = random_position(random, round % 11).discs();
    const int score = plain_solve(discs);
    const Solution solution = one.solver.solve(discs, {.alpha = -1, .beta = 1});
    ASSERT_TRUE(solution.lower <= score && score <= solution.upper);
    ASSERT_TRUE(score > 0 ? solution.lower > 0 : score < 0 ? solution.upper < 0 : solution.exact());
    ASSERT_GE(-plain_solve(after(discs, solution.move)), solution.lower);
  }
}

TEST(ExactSolver, RanksEveryMoveByLeavingOutTheBetterOnes) {
  Random random(5);
  SolverOn one(1);
  for (int round = 0; round < 20; ++round) {
    const Discs discs = random_position(random, 11).discs();
    int previous = kMaxScore;
    for (Squares excluded; excluded != discs.playable();) {
      const Solution solution = one.solver.solve(discs, {.excluded = excluded});
      ASSERT_FALSE(excluded.contains(solution.move.square()));
      ASSERT_EQ(solution.score, -plain_solve(after(discs, solution.move)));
      ASSERT_LE(solution.score, std::exchange(previous, solution.score));
      excluded |= Squares(solution.move.square());
    }
    ASSERT_EQ(one.solver.solve(discs).score, plain_solve(discs));
  }
}

TEST(ExactSolver, GivesTheSameScoreOnAnyThreads) {
  Random random(6);
  SolverOn one(1);
  SolverOn five(5);
  for (int round = 0; round < 12; ++round) {
    const Discs discs = random_position(random, 14 + round % 4).discs();
    const Solution shared = five.solver.solve(discs);
    ASSERT_EQ(shared.score, one.solver.solve(discs).score);
    ASSERT_EQ(shared.score, -one.solver.solve(after(discs, shared.move)).score);
  }
}

TEST(ExactSolver, ProvesNothingInASelectivePassAndIsNotMisledByIt) {
  SolverOn one(1);
  const Solution likely = one.solver.solve(nineteen_empties(), {.confidence = 50});
  EXPECT_TRUE(likely.confidence >= 50 && likely.confidence < 100);
  EXPECT_EQ(std::pair(likely.lower, likely.upper), std::pair(-kMaxScore, kMaxScore));
  EXPECT_EQ(one.solver.solve(nineteen_empties()).score, -14);
}

TEST(ExactSolver, KeepsTrueBoundsWhereverItIsStopped) {
  for (const int threads : {1, 3}) {
    SolverOn pool(threads);
    Solution solution;
    int stops = -1;
    for (std::uint64_t nodes = 1; !solution.exact(); nodes = 2 * nodes + 5000, ++stops) {
      SearchControl control({.nodes = nodes});
      solution = pool.solver.solve(nineteen_empties(), {.control = &control});
      ASSERT_TRUE(solution.lower <= -14 && -14 <= solution.upper);
      ASSERT_TRUE(solution.lower <= solution.score && solution.score <= solution.upper);
      ASSERT_TRUE(nineteen_empties().playable().contains(solution.move.square()));
    }
    EXPECT_GT(stops, 1);
  }
}

TEST(ExactSolver, GivesALineOfPerfectPlay) {
  SolverOn one(1);
  Discs discs = nineteen_empties();
  const std::vector<Move> line = one.solver.principal_variation(discs, one.solver.solve(discs).move);
  EXPECT_GT(line.size(), 2U);
  int score = -14;
  for (const Move move : line) {
    discs = after(discs, move);
    score = -score;
    ASSERT_EQ(one.solver.solve(discs).score, score);
  }
}

}  // namespace
}  // namespace sanban::othello
