#include "protocol/session/options.h"

#include <gtest/gtest.h>

#include "tests/support/refusal.h"

namespace sanban::protocol {
namespace {

class OptionsTest : public testing::Test {
 protected:
  OptionsTest() {
    options.add_check("Info", false, [this](bool value) { info = value; });
    options.add_spin("Hash", 16, 1, 64, [this](int value) { hash = value; });
    options.add_combo("Style", "calm", {"calm", "wild"}, [this](std::string_view value) { style = value; });
  }

  Options options;
  bool info = false;
  int hash = 16;
  std::string style = "calm";
};

TEST_F(OptionsTest, AreDeclaredInOrder) {
  EXPECT_EQ(options.declarations(),
            "option name Info type check default false\n"
            "option name Hash type spin default 16 min 1 max 64\n"
            "option name Style type combo default calm var calm var wild\n");
}

TEST_F(OptionsTest, TakeNamesAndValuesInAnyCase) {
  options.set("name info value TRUE");
  options.set("name  HASH  value  32");
  options.set("name Style value Wild");
  EXPECT_TRUE(info);
  EXPECT_EQ(hash, 32);
  EXPECT_EQ(style, "wild");
}

TEST_F(OptionsTest, KeepTheirValueAfterABadOne) {
  EXPECT_REFUSED(options.set("name Hash value 65"), "Hash must be a whole number from 1 to 64, not '65'");
  EXPECT_REFUSED(options.set("name Info value yes"), "true or false");
  EXPECT_REFUSED(options.set("name Style value odd"), "one of calm, wild");
  EXPECT_REFUSED(options.set("name Colour value red"), "unknown option 'Colour'");
  EXPECT_REFUSED(options.set("Hash 32"), "name NAME value VALUE");
  EXPECT_EQ(hash, 16);
}

}  // namespace
}  // namespace sanban::protocol
