#include <algorithm>

#include <gtest/gtest.h>

#include "engines/othello/eval/evaluation.h"
#include "engines/othello/search/searcher.h"
#include "tests/engines/othello/samples.h"
#include "tests/support/build.h"

namespace sanban::othello {
namespace {

// Alpha-beta with no table and no ordering. With depth to spare, it is exact.
int plain_search(const Discs& discs, int depth, int alpha = -10000, int beta = 10000) {
  if (depth == 0 || discs.is_over()) return evaluate(built_in_net(), discs);
  if (discs.playable().empty()) return -plain_search(discs.after_pass(), depth, -beta, -alpha);
  for (const Square square : discs.playable()) {
    alpha = std::max(alpha, -plain_search(discs.after(square), depth - 1, -beta, -alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

SearchResult estimate(Searcher& searcher, const Discs& discs, int depth) {
  SearchControl control({.depth = depth});
  return searcher.estimate(discs, depth, control);
}

TEST(Solver, AgreesWithPlainSearch) {
  Random random(5);
  Searcher searcher({.hash_megabytes = 2});
  for (int round = 0; round < 600; ++round) {
    const Position position = random_position(random, round % 12);
    const SearchResult result = estimate(searcher, position.discs(), 60);
    ASSERT_TRUE(result.exact);
    ASSERT_EQ(result.score, plain_search(position.discs(), 60)) << position.to_text();
    const Position next = position.after_checked(position.mover(), result.move);
    ASSERT_EQ(-plain_search(next.discs(), 60), result.score) << position.to_text();
  }
}

TEST(Midgame, AgreesWithPlainSearchWithoutProbCut) {
  Random random(6);
  Searcher searcher({.hash_megabytes = 2}, Searcher::Pruning::kNone);
  for (int round = 0; round < 40; round += test::kStride) {
    const Discs discs = random_position(random, 12 + round).discs();
    searcher.clear();
    for (const int depth : {1, 2, 4, 5}) ASSERT_EQ(estimate(searcher, discs, depth).score, plain_search(discs, depth));
  }
}

TEST(Midgame, GivesTheSameScoreOnAnyThreadsWithoutProbCut) {
  const Discs discs = game_of(kSampleGame.substr(0, 2 * 20)).position().discs();
  const auto score_on = [&](int threads) {
    Searcher searcher({.threads = threads, .hash_megabytes = 4}, Searcher::Pruning::kNone);
    return estimate(searcher, discs, test::kIsSlowBuild ? 7 : 9).score;
  };
  EXPECT_EQ(score_on(3), score_on(1));
}

TEST(Midgame, ProbCutSavesMuchAndChangesLittle) {
  constexpr int kPositions = 100;  // The mean of fewer is mostly chance.
  Random random(7);
  Searcher full({.hash_megabytes = 2}, Searcher::Pruning::kNone);
  Searcher selective({.hash_megabytes = 2});
  std::uint64_t full_nodes = 0;
  std::uint64_t selective_nodes = 0;
  int difference = 0;
  for (int round = 0; round < kPositions; ++round) {
    const Discs discs = random_position(random, 25 + round % 20).discs();
    const SearchResult slow = estimate(full, discs, 7);
    const SearchResult fast = estimate(selective, discs, 7);
    full_nodes += slow.nodes;
    selective_nodes += fast.nodes;
    difference += std::abs(slow.score - fast.score);
  }
  EXPECT_LT(10 * selective_nodes, full_nodes);
  EXPECT_LT(difference / kPositions, kDisc);
}

TEST(Searcher, LeavesAWipeOutToTheSolver) {
  const Discs discs =
      game_of("d3c5d6c3c4c7d7e3c6d8e7f7e6f5c8b6e8b5g6g7f6h6b4a5b8f8g8b7a8a7f4g4a6g5h3h4").position().discs();
  SearchControl control({.nodes = 2'000'000});
  const SearchResult result = Searcher({.hash_megabytes = 8}).analyze(discs, 1, control);
  EXPECT_TRUE(result.exact);
  EXPECT_EQ(result.score, kMaxScore * kDisc);
}

TEST(Solver, ObeysANodeLimitInItsFirstGuess) {
  Random random(8);
  Searcher searcher({.hash_megabytes = 2});
  for (int round = 0; round < 100; round += test::kStride) {
    const Discs discs = random_position(random, 22 + round % 30).discs();
    SearchControl control({.nodes = 1});
    const Solution solution = searcher.solve(discs, {}, control);
    EXPECT_LT(solution.nodes, 3000U);
    EXPECT_TRUE(discs.playable().empty() || discs.playable().contains(solution.move.square()));
  }
}

TEST(Searcher, GivesTheBestLinesInOrder) {
  constexpr int kDepth = 5;
  Random random(9);
  for (int round = 0; round < 45; round += test::kStride) {
    const Position position = random_position(random, round + 1);
    const Discs& discs = position.discs();
    SearchControl control({.depth = kDepth});
    const std::vector<ScoredLine> lines =
        Searcher({.hash_megabytes = 2}, Searcher::Pruning::kNone).analyze(discs, 3, control).lines;

    const bool exact = position.empty_count() <= 2 * kDepth;
    const auto score_of = [&](Move move) {
      return -plain_search(position.after(move).discs(), exact ? 60 : move.is_pass() ? kDepth : kDepth - 1);
    };
    std::vector<int> scores;
    for (const Move move : position.legal_moves()) scores.push_back(score_of(move));
    std::ranges::sort(scores, std::greater());
    ASSERT_EQ(lines.size(), std::min<std::size_t>(scores.size(), 3));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      EXPECT_EQ(lines[i].score, scores[i]) << position.to_text();
      EXPECT_EQ(score_of(lines[i].moves.front()), scores[i]) << position.to_text();
      EXPECT_EQ(lines[i].exact, exact);
      Position end = position;
      for (const Move move : lines[i].moves) ASSERT_NO_THROW(end = end.after_checked(end.mover(), move));
    }
  }
}

}  // namespace
}  // namespace sanban::othello
