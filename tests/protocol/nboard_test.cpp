#include <gtest/gtest.h>

#include "protocol/nboard/dialect.h"
#include "protocol/nboard/messages.h"

namespace sanban::nboard {
namespace {

using namespace std::chrono_literals;

TEST(Nboard, ReadsAMoveWithOrWithoutItsTime) {
  for (const std::string_view text : {"F5/-1.00/2.5", "F5//2.5", "F5 -1.00 2.5", " F5 / 3 / 0:02.5"}) {
    EXPECT_EQ(parse_move(text).move, "F5") << text;
    EXPECT_EQ(parse_move(text).time, 2500ms) << text;
  }
  for (const std::string_view text : {"F5", "F5/1", "F5//", "F5//nan", "F5//-3"}) EXPECT_EQ(parse_move(text).time, 0ms);
}

TEST(Nboard, ReadsAClock) {
  EXPECT_EQ(parse_clock("15:00")->remaining, 15min);
  EXPECT_EQ(parse_clock("1:02:03//02:00")->remaining, 1h + 2min + 3s);
  EXPECT_EQ(parse_clock("5:00,30/0:10")->increment, 10s);
  EXPECT_EQ(parse_clock("1e300")->remaining, kMaxTime);
  for (const std::string_view text : {"", "0", "0:00//", "soon"}) EXPECT_FALSE(parse_clock(text)) << text;
}

TEST(Nboard, WritesTheDepthOfEachKindOfSearch) {
  const std::vector<std::string> moves{"f5", "pass", "d6"};
  EXPECT_EQ(search_line({moves, -25, 12}), "search F5PAD6 -0.25 0 12");
  EXPECT_EQ(search_line({moves, 400, 24, 95}), "search F5PAD6 4.00 0 24@95%");
  EXPECT_EQ(search_line({moves, 400, 24, 100}), "search F5PAD6 4.00 0 100%");
}

TEST(Nboard, KnowsItsFirstLineHoweverItArrivesAndLosesNoInput) {
  const std::vector<std::pair<std::string, bool>> inputs{{"nboard 2\ngo\n", true},
                                                         {"\xEF\xBB\xBF\r\n  NBoard 1", true},
                                                         {"name\nnboard 2\n", false},
                                                         {"nboards\n", false},
                                                         {"", false}};
  for (const auto& [input, is_nboard] : inputs) {
    protocol::Streams streams{[rest = std::string_view(input)]() mutable {
      const std::string_view byte = rest.substr(0, 1);
      rest.remove_prefix(byte.size());
      return byte;
    }};
    EXPECT_EQ(opens_session(streams), is_nboard) << input;
    std::string delivered;
    for (std::string_view bytes = streams.read(); !bytes.empty(); bytes = streams.read()) delivered += bytes;
    EXPECT_EQ(delivered, input);
  }
}

}  // namespace
}  // namespace sanban::nboard
