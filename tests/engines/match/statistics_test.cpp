#include <cmath>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include "engines/match/statistics/sprt.h"
#include "engines/match/tournament/standings.h"

namespace sanban::match {
namespace {

// From Python's `statistics` module on the 540 pair scores.
TEST(Elo, MatchesAnIndependentCalculation) {
  const EloEstimate estimate =
      estimate_elo({.wins = 440, .draws = 240, .losses = 400, .pairs = {20, 110, 250, 130, 30}});
  EXPECT_NEAR(estimate.elo, 12.873873, 1e-6);
  EXPECT_NEAR(estimate.low, -0.313301, 1e-6);
  EXPECT_NEAR(estimate.high, 26.098246, 1e-6);
  EXPECT_NEAR(elo_of(0.75), 190.848502, 1e-6);
}

TEST(Elo, IsUnboundedWithoutEvidence) {
  EXPECT_EQ(estimate_elo({.wins = 4, .pairs = {0, 0, 0, 0, 2}}).elo, INFINITY);
  EXPECT_EQ(estimate_elo({.wins = 9, .losses = 9, .pairs = {0, 0, 9, 0, 0}}).high, INFINITY);
}

// From maximizing each likelihood directly over the five probabilities, with no Lagrange multiplier.
TEST(Sprt, MatchesAnIndependentCalculation) {
  EXPECT_NEAR(log_likelihood_ratio({20, 110, 250, 130, 30}, {0, 10}), 1.734472, 1e-5);
  EXPECT_NEAR(log_likelihood_ratio({223, 9863, 21279, 10037, 246}, {0.5, 2.5}), -3.074126, 1e-5);
  EXPECT_NEAR(log_likelihood_ratio({30, 0, 80, 0, 12}, {-5, 5}), -1.504137, 1e-5);
  EXPECT_NEAR(log_likelihood_ratio({0, 0, 0, 0, 20}, {0, 10}), 0.567419, 1e-5);
  EXPECT_DOUBLE_EQ(kSprtThreshold, std::log(0.95 / 0.05));
}

TEST(Sprt, CopesWithExtremeCounts) {
  EXPECT_GT(log_likelihood_ratio({0, 0, 0, 0, 5'000'000}, {-1000, 1000}), 0);
  EXPECT_LT(log_likelihood_ratio({5'000'000, 0, 0, 0, 0}, {999, 1000}), 0);
}

TEST(Schedule, GivesEachPairingEachOpeningWithBothColours) {
  for (const bool gauntlet : {false, true}) {
    const Schedule schedule({.names = {"a", "b", "c", "d"}, .games_per_pairing = 5, .gauntlet = gauntlet});
    ASSERT_EQ(schedule.game_count(), gauntlet ? 15 : 30);
    std::set<std::array<int, 3>> games;
    for (int number = 1; number <= schedule.game_count(); ++number) {
      const Fixture fixture = schedule.fixture(number);
      games.insert({fixture.engines[Side::kFirst], fixture.engines[Side::kSecond], fixture.opening});
    }
    for (const auto [engine, rival] : schedule.pairings()) {
      EXPECT_TRUE(!gauntlet || engine == 0);
      for (const int opening : {0, 1, 2}) EXPECT_TRUE(games.contains({engine, rival, opening}));
      for (const int opening : {0, 1}) EXPECT_TRUE(games.contains({rival, engine, opening}));
    }
  }
}

TEST(Schedule, PutsEachPairInOneShard) {
  std::map<int, int> shard_of_pair;
  int games = 0;
  for (const int index : {1, 2, 3}) {
    const Schedule schedule({.names = {"a", "b", "c"}, .games_per_pairing = 7, .shard = {index, 3}});
    games += schedule.games_in_shard();
    for (int number = 1; number <= schedule.game_count(); ++number) {
      if (!schedule.is_in_shard(number)) continue;
      EXPECT_EQ(shard_of_pair.try_emplace(schedule.fixture(number).pair, index).first->second, index);
    }
  }
  EXPECT_EQ(games, 21);
}

TEST(Standings, PairGamesThatEndOutOfOrder) {
  Standings standings({.names = {"a", "b"}, .games_per_pairing = 6});
  standings.add({.number = 4, .outcome = {std::nullopt, Reason::kRepetition}});
  standings.add({.number = 1, .outcome = {Side::kFirst, Reason::kMate}, .cpu_seconds = {1, 2}});
  standings.add({.number = 5, .outcome = {Side::kSecond, Reason::kMate}});
  standings.add({.number = 2, .outcome = {Side::kSecond, Reason::kCrash}, .cpu_seconds = {10, 20}});
  standings.add({.number = 3, .outcome = {Side::kSecond, Reason::kMate}});
  const auto& [a, b] = std::tie(standings.engines()[0], standings.engines()[1]);
  EXPECT_EQ(std::tie(a.tally.wins, a.tally.draws, a.tally.losses), std::tuple(2, 1, 2));
  EXPECT_EQ(a.tally.pairs, (std::array{0, 1, 0, 0, 1}));
  EXPECT_EQ(b.tally.pairs, (std::array{1, 0, 0, 1, 0}));
  EXPECT_EQ(std::tie(a.forfeits, b.forfeits, a.cpu_seconds, b.cpu_seconds), std::tuple(0, 1, 21, 12));
}

TEST(Standings, KeepTheFirstVerdictButGiveAShardNone) {
  for (const int shards : {1, 2}) {
    Standings standings(
        {.names = {"a", "b"}, .games_per_pairing = 100, .sprt = SprtBounds{0, 100}, .shard = {1, shards}});
    for (int number = 1; number <= 100; ++number) {
      const bool a_wins = number <= 40;
      standings.add(
          {.number = number, .outcome = {a_wins == (number % 2 == 1) ? Side::kFirst : Side::kSecond, Reason::kMate}});
    }
    EXPECT_LT(standings.sprt()->ratio, -kSprtThreshold);
    EXPECT_EQ(standings.sprt()->verdict, shards == 1 ? Verdict::kElo1 : Verdict::kOpen);
  }
}

}  // namespace
}  // namespace sanban::match
