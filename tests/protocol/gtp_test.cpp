#include <chrono>

#include <gtest/gtest.h>

#include "protocol/gtp/clock.h"
#include "protocol/gtp/dialect.h"
#include "protocol/gtp/extensions.h"
#include "tests/support/refusal.h"

namespace sanban::gtp {
namespace {

using namespace std::chrono_literals;

protocol::Request request(std::string_view line) { return Dialect().parse(line).value(); }

Limits limits_of(const Clocks& clocks, Side side = Side::kFirst) {
  Limits limits;
  clocks.limit(side, limits);
  return limits;
}

TEST(GtpLimits, ReadBackWhatIsWritten) {
  const std::string limits = "time 1 increment 2 byoyomi 3 movetime 4 depth 5 nodes 6";
  EXPECT_EQ(format_limits(parse_limits(limits)), "sanban-limits " + limits);
  EXPECT_FALSE(parse_limits("").fixed());
  EXPECT_REFUSED(parse_limits("depth"), "'depth' needs a value");
  EXPECT_REFUSED(parse_limits("speed 9"), "unknown limit 'speed'");
}

TEST(GtpDialect, ReadsIdsAndDropsComments) {
  const protocol::Request play = request(
      " 12\tpl\x01"
      "ay b f5 # best");
  EXPECT_EQ(play.id, "12");
  EXPECT_EQ(play.name, "play");
  EXPECT_EQ(play.arguments, "b f5");
  EXPECT_FALSE(Dialect().parse("  # nothing"));
}

TEST(GtpDialect, NeverEndsAReplyEarly) {
  EXPECT_EQ(Dialect().frame_reply(request("7 printsgf"), "a\n\nb"), "=7 a\n \nb\n\n");
  EXPECT_EQ(Dialect().frame_reply(request("undo"), ""), "= \n\n");
  EXPECT_EQ(Dialect().frame_error(request("undo"), "cannot undo"), "? cannot undo\n\n");
}

TEST(GtpClocks, RunThroughMainTimeAndByoyomi) {
  Clocks clocks;
  clocks.set_rules(request("time_settings 10 6 3"));
  EXPECT_EQ(limits_of(clocks).clock->remaining, 10s);
  EXPECT_EQ(limits_of(clocks).clock->byoyomi, 2s);
  clocks.charge(Side::kFirst, 11s);
  EXPECT_EQ(limits_of(clocks).clock->remaining, 5s);
  EXPECT_EQ(limits_of(clocks).clock->byoyomi, 0s);
  EXPECT_EQ(limits_of(clocks).moves_to_go, 2);
  clocks.charge(Side::kFirst, 1s);
  clocks.charge(Side::kFirst, 1s);
  EXPECT_EQ(limits_of(clocks).clock->remaining, 6s);
  EXPECT_EQ(limits_of(clocks, Side::kSecond).clock->remaining, 10s);
}

TEST(GtpClocks, FollowTheController) {
  Clocks clocks;
  clocks.set_rules(request("time_settings 0 1 0"));
  EXPECT_FALSE(limits_of(clocks).clock);
  clocks.set_time_left(request("time_left B 0.25 0"));
  EXPECT_REFUSED(clocks.set_time_left(request("time_left B soon 0")), "syntax error");
  EXPECT_EQ(limits_of(clocks).clock->remaining, 250ms);
}

}  // namespace
}  // namespace sanban::gtp
