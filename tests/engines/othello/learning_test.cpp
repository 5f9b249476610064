#include <gtest/gtest.h>

#include "common/learn/container.h"
#include "engines/othello/train/selfplay.h"
#include "engines/othello/train/trainer.h"
#include "tests/engines/othello/samples.h"
#include "tests/support/scratch_folder.h"

namespace sanban::othello {
namespace {

Square turned(Square square) { return {Board::kWidth - 1 - square.row(), square.column()}; }

Squares turned(Squares squares) {
  Squares result;
  for (const Square square : squares) result |= Squares(turned(square));
  return result;
}

std::vector<Sample> self_play(int games, const SelfPlaySettings& settings) {
  SelfPlayer player(settings);
  std::vector<Sample> samples;
  for (int game = 0; game < games; ++game) player.play(game, samples);
  return samples;
}

TEST(Patterns, MatchASquareBySquareReading) {
  Random random(1);
  const std::vector<std::uint64_t> table(kStateCount);
  for (int round = 0; round < 60; ++round) {
    const Discs discs = random_position(random, round).discs();
    const Discs moves{discs.playable(), discs.after_pass().playable()};
    const PatternStates states(discs, moves.own, moves.other);
    for (int index = 0; index < kPatternCount; ++index) {
      const Pattern& pattern = kPatterns[index];
      const Discs& sets = pattern.states == 4 ? moves : discs;
      for (int corner = 0; corner < kCornerCount; ++corner) {
        int state = 0;
        for (int i = pattern.length() - 1; i >= 0; --i) {
          Square square = move_named(pattern.squares.substr(3 * i, 2)).square();
          for (int turn = 0; turn < corner; ++turn) square = turned(square);
          const int digit = (sets.own.contains(square) ? 1 : 0) + (sets.other.contains(square) ? 2 : 0);
          state = state * pattern.states + std::min(digit, pattern.states - 1);
        }
        ASSERT_EQ(&states.in(table.data(), corner, index) - table.data(), kPatternStarts[index] + state);
      }
    }
  }
}

TEST(Evaluation, MatchesItsPlainTwinAndIgnoresRotation) {
  Random random(2);
  for (int round = 0; round < 3000; ++round) {
    const Discs discs = random_position(random, round % 61).discs();
    ASSERT_EQ(evaluate(discs), evaluate({turned(discs.own), turned(discs.other)}));
    if (discs.playable().empty()) continue;
    ASSERT_EQ(evaluate(discs), current_net().estimate_plainly(discs, discs.playable(), discs.after_pass().playable()));
  }
}

TEST(Evaluation, IsCloseToExactScores) {
  std::vector<Sample> samples = self_play(60, {.depth = 2, .exact_empties = 14});
  std::erase_if(samples, [](const Sample& sample) { return sample.exact == 0; });
  EXPECT_GT(samples.size(), 300U);
  EXPECT_LT(errors_of(current_net(), samples).mean_absolute(), 6.5);
}

TEST(SelfPlay, LinksEachSampleToTheOneAfterItsBestMove) {
  const std::vector<Sample> samples = self_play(100, {.depth = 1, .exact_empties = 11});
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Sample& sample = samples[i];
    if (sample.next_sign == 0) continue;
    const Sample& next = samples.at(i + 1);
    ASSERT_EQ(next.discs().empties().count(), sample.discs().empties().count() - 1);
    ASSERT_TRUE(sample.exact == 0 || sample.score == sample.next_sign * next.score);
  }
}

TEST(Training, BlendsScoresBackwardsUpToABreak) {
  std::vector<Sample> game{
      {.score = 700}, {.score = 100, .next_sign = -1}, {.score = 200, .next_sign = 1}, {.score = 600, .exact = 1}};
  blend_with_later_scores(game, 0.5);
  EXPECT_EQ(game[0].score, 700);
  EXPECT_EQ(game[1].score, -150);
  EXPECT_EQ(game[2].score, 400);
  EXPECT_EQ(game[3].score, 600);
}

TEST(Training, LearnsFromNothingWhatHoldsOnOtherGames) {
  std::vector<Sample> samples = self_play(1100, {.depth = 1, .exact_empties = 0});
  const std::span<Sample> held_out = std::span(samples).last(4000);
  const auto model = std::make_unique<Model>(1);
  const double before = errors_of(*model->to_net(), held_out).root_mean_square();
  train(*model, std::span(samples).first(samples.size() - held_out.size()), {.epochs = 2}, [](int, const Errors&) {});
  EXPECT_LT(errors_of(*model->to_net(), held_out).root_mean_square(), 0.6 * before);
}

TEST(Training, KeepsANetUnchangedThroughFloatsAndAFile) {
  const test::ScratchFolder folder;
  write_net(folder / "net", *std::make_unique<Model>(current_net())->to_net());
  EXPECT_TRUE(learn::bytes_of<Net>({read_net(folder / "net").get(), 1}) == learn::bytes_of<Net>({&current_net(), 1}));
}

}  // namespace
}  // namespace sanban::othello
