#include "engines/puyo/app/duel_watcher.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engines/puyo/rules/notation.h"

namespace sanban::puyo {
namespace {

puyoai::PlayerFrame seen(std::string events, std::string_view field = "", int garbage = 0, int score = 0) {
  puyoai::PlayerFrame frame{
      .pairs = {4, 5, 6, 6}, .events = std::move(events), .waiting_garbage = garbage, .score = score};
  for (const char digit : fmt::format("{:0>72}", field)) frame.field.push_back(digit - '0');
  return frame;
}

std::string rows(std::string_view row, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += row;
  return text;
}

TEST(DuelWatcher, RemembersRow13UntilTheNextGame) {
  DuelWatcher watcher;
  watcher.observe({74, seen("D", rows("100000", 11)), seen("")});
  watcher.expect({0, Rotation::kAbove});
  const puyoai::PlayerFrame topped = seen("D", fmt::format("400000{}", rows("100000", 11)));
  watcher.observe({140, topped, seen("")});
  EXPECT_EQ(watcher.situation()->field.at(Cell(0, 12)), Puyo::kBlue);
  watcher.observe({1, topped, seen("")});
  EXPECT_EQ(watcher.situation()->field.at(Cell(0, 12)), Puyo::kNone);
}

TEST(DuelWatcher, ForeseesTheRestOfARunningChainAndItsAllClear) {
  // Red, green and blue pop in turn, for 1,000 points.
  const std::string chain =
      "075000"
      "447500"
      "047500"
      "047500";
  DuelWatcher watcher;
  watcher.observe({499, seen("", "", /*garbage=*/2), seen("")});
  watcher.observe({500, seen("", "", 2), seen("E", chain, 0, 40)});
  watcher.observe({510, seen("D", "", 2), seen("", chain, 0, 40)});
  const Situation situation = watcher.situation().value();
  EXPECT_EQ(situation.threat.fixed, 2);
  EXPECT_EQ(situation.threat.pending, 960 / 70);
  EXPECT_NEAR(situation.threat.frames, 200, 20);
  EXPECT_TRUE(situation.opponent->all_clear);
}

}  // namespace
}  // namespace sanban::puyo
