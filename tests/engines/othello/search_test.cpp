#include <algorithm>

#include <gtest/gtest.h>

#include "common/text/words.h"
#include "engines/othello/eval/evaluation.h"
#include "engines/othello/search/searcher.h"
#include "tests/engines/othello/samples.h"
#include "tests/support/shared_files.h"

namespace sanban::othello {
namespace {

// Alpha-beta with no table and no ordering. With depth to spare, it is exact.
int plain_search(const Discs& discs, int depth, int alpha = -10000, int beta = 10000) {
  if (depth == 0 || discs.is_over()) return evaluate(discs);
  if (discs.playable().empty()) return -plain_search(discs.after_pass(), depth, -beta, -alpha);
  for (const Square square : discs.playable()) {
    alpha = std::max(alpha, -plain_search(discs.after(square), depth - 1, -beta, -alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

TEST(Solver, AgreesWithPlainSearch) {
  Random random(5);
  Searcher searcher({.megabytes = 2});
  for (int round = 0; round < 600; ++round) {
    const Position position = random_position(random, round % 12);
    const SearchResult result = searcher.solve(position.discs());
    ASSERT_TRUE(result.exact);
    ASSERT_EQ(result.score, plain_search(position.discs(), 60)) << position.to_text();
    const Position next = position.after_checked(position.mover(), result.move);
    ASSERT_EQ(-plain_search(next.discs(), 60), result.score) << position.to_text();
  }
}

TEST(Solver, GivesTheSameScoreFromAnyGuessOnAnyThreads) {
  const Discs discs = game_of(kSampleGame.substr(0, 2 * 42)).position().discs();
  for (const int threads : {1, 3}) {
    for (const int guess : {-64, 13, 64}) EXPECT_EQ(Searcher({threads, 4}).solve(discs, guess).score, 14 * kDisc);
  }
}

TEST(Solver, SolvesTheReferenceEndgames) {
  const std::vector<test::Row> rows = test::shared_table("othello/endgames.tsv");
  if (rows.empty()) GTEST_SKIP() << "othello/endgames.tsv is absent";
  Searcher searcher;
  for (const test::Row& row : rows) {
    const SearchResult result = searcher.solve(Position::parse(row[0] + row[1]).discs());
    EXPECT_EQ(result.score, std::stoi(row[2]) * kDisc) << row[0];
    EXPECT_EQ(std::ranges::count(split(row[3], ','), result.move.name()), 1) << row[0];
  }
}

TEST(Midgame, AgreesWithPlainSearchWhateverCameBefore) {
  Random random(6);
  Searcher searcher({.megabytes = 2});
  for (int round = 0; round < 40; ++round) {
    const Discs discs = random_position(random, 12 + round).discs();
    for (const int depth : {5, 2, 4}) ASSERT_EQ(searcher.estimate(discs, depth).score, plain_search(discs, depth));
  }
}

TEST(Midgame, GivesTheSameScoreOnAnyThreads) {
  const Discs discs = game_of(kSampleGame.substr(0, 2 * 20)).position().discs();
  EXPECT_EQ(Searcher({3, 4}).estimate(discs, 9).score, Searcher({1, 4}).estimate(discs, 9).score);
}

TEST(Searcher, HasALegalMoveWhereverItIsStopped) {
  const Position position = game_of(kSampleGame.substr(0, 2 * 40)).position();
  for (std::uint64_t nodes = 1; nodes < 1'000'000; nodes *= 3) {
    SearchControl control({.nodes = nodes});
    const SearchResult result = Searcher({1, 2}).choose(position.discs(), control);
    EXPECT_TRUE(position.discs().playable().contains(result.move.square()));
    EXPECT_LT(result.nodes, 2 * nodes + 20000);
    if (result.exact) {
      EXPECT_EQ(result.score, 18 * kDisc);
    }
  }
}

TEST(Searcher, IsNotMisledByAStoppedSearch) {
  const Discs discs = game_of(kSampleGame.substr(0, 2 * 42)).position().discs();
  Searcher searcher({2, 4});
  for (std::uint64_t nodes = 1000; nodes < 200'000; nodes *= 2) {
    SearchControl control({.nodes = nodes});
    searcher.choose(discs, control);
  }
  EXPECT_EQ(searcher.solve(discs).score, 14 * kDisc);
}

}  // namespace
}  // namespace sanban::othello
