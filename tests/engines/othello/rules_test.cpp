#include <algorithm>
#include <utility>

#include <gtest/gtest.h>

#include "common/board/perft.h"
#include "engines/othello/rules/stability.h"
#include "tests/engines/othello/samples.h"
#include "tests/support/refusal.h"

namespace sanban::othello {
namespace {

// After these Black has no move, and White has.
constexpr std::string_view kBlackMustPass = "d3c3b3b2f5a3a1c1";

Squares flips_by_walking(const Discs& discs, Square square) {
  Squares flips;
  for (const int columns : {-1, 0, 1}) {
    for (const int rows : {-1, 0, 1}) {
      Squares run;
      std::optional<Square> next = square.moved({columns, rows});
      for (; next && discs.other.contains(*next); next = next->moved({columns, rows})) run |= Squares(*next);
      if (next && discs.own.contains(*next)) flips |= run;
    }
  }
  return flips;
}

TEST(Flips, MatchTheSquareBySquareWalk) {
  Random random(7);
  for (int round = 0; round < 20000; ++round) {
    // Mostly the opponent's discs, for long runs.
    const Squares filled(random.next() | random.next() | (round % 2 == 0 ? random.next() : 0));
    const Squares own = filled & Squares(random.next() & (round % 3 == 0 ? ~0ULL : random.next()));
    const Discs discs{own, filled - own};
    Squares playable;
    for (const Square square : discs.empties()) {
      const Squares expected = flips_by_walking(discs, square);
      ASSERT_EQ(discs.flips(square), expected) << round << ' ' << square.name();
      if (expected.any()) playable |= Squares(square);
    }
    ASSERT_EQ(discs.playable(), playable) << round;
  }
}

TEST(Perft, CountsPassesAsPlies) {
  constexpr std::array kCounts{1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571056, 212258216};
  for (int depth = 0; depth < std::ssize(kCounts); ++depth) EXPECT_EQ(perft(Position(), depth), kCounts[depth]);
}

TEST(Stability, StableDiscsAreNeverFlipped) {
  Random random(3);
  int seen = 0;
  for (int round = 0; round < 500; ++round) {
    Position position = random_position(random, 10 + round % 20);
    const Squares stable = stable_discs(position.discs(kBlack), position.discs().empties());
    seen += stable.count();
    while (!position.is_over()) {
      position = position.after(*position.legal_moves());
      ASSERT_EQ(stable & position.discs(kBlack), stable);
    }
  }
  EXPECT_GT(seen, 1000);
}

TEST(Stability, MatchesTheSquareBySquareWalk) {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const Discs discs = random_position(random, round % 30).discs();
    const auto meets_empty = [&](Square from, Step step) {
      auto next = from.moved(step);
      while (next && !discs.empties().contains(*next)) next = next->moved(step);
      return next.has_value();
    };
    Squares stable = discs.own;
    const auto holds = [&](Square square, Step step) {
      auto next = square.moved(step);
      while (next && stable.contains(*next)) next = next->moved(step);
      return !next || (!meets_empty(square, step) && !meets_empty(square, -step));
    };
    for (Squares before; std::exchange(before, stable) != stable;) {
      for (const Square square : before) {
        const auto is_safe = [&](Step step) { return holds(square, step) || holds(square, -step); };
        if (!std::ranges::all_of(std::array{Step{1, 0}, Step{0, 1}, Step{1, 1}, Step{-1, 1}}, is_safe))
          stable ^= Squares(square);
      }
    }
    ASSERT_EQ(stable_discs(discs.own, discs.empties(), stable.count()), stable);
    ASSERT_EQ(stable_discs(discs.own, discs.empties(), stable.count() + 1), Squares());
    ASSERT_EQ(stable_discs(discs.own, discs.empties()), stable);
  }
}

TEST(Position, ReadsWhatItWrites) {
  const std::string start = "---------------------------OX------XO--------------------------- X";
  EXPECT_EQ(Position().to_text(), start);
  const Position later = game_of("f5d6c3").position();
  EXPECT_EQ(Position::parse(later.to_text()), later);
  EXPECT_REFUSED(Position::parse(start.substr(1)), "has 63 cells");
  EXPECT_REFUSED(Position::parse(start.substr(0, 64)), "side to move, X or O, is missing");
  EXPECT_REFUSED(Position::parse(fmt::format("{:?<64} X", "")), "cell a1");
  EXPECT_REFUSED(Position::parse(""), "has 0 cells");
}

TEST(Game, TakesAPassWrittenOrImplied) {
  Game written = game_of(kBlackMustPass);
  Game implied = written;
  ASSERT_TRUE(written.position().must_pass());
  written.play(kBlack, Move::pass());
  written.play(kWhite, move_named("e3"));
  implied.play(kWhite, move_named("E3"));
  EXPECT_EQ(written.position(), implied.position());
  implied.undo();
  EXPECT_EQ(implied.position(), game_of(kBlackMustPass).position());
}

TEST(Game, NamesWhyAMoveIsIllegal) {
  Game game;
  EXPECT_REFUSED(game.play(kBlack, move_named("a1")), "flips no disc");
  EXPECT_REFUSED(game.play(kBlack, move_named("d4")), "occupied");
  EXPECT_REFUSED(game.play(kWhite, move_named("e3")), "Black's turn");
  EXPECT_REFUSED(game.play(kBlack, Move::pass()), "d3 can be played");
  EXPECT_REFUSED(game.undo(), "cannot undo");
  EXPECT_EQ(game.position(), Position());
}

TEST(Game, GivesEmptySquaresToTheWinner) {
  Game wipe_out = game_of("d3c3b3d2e1d6d7e3f4");
  ASSERT_TRUE(wipe_out.is_over());
  EXPECT_EQ(result_text(wipe_out.final_score()), "B+64");
  EXPECT_REFUSED(wipe_out.play(move_named("a1")), "the game is over");
  EXPECT_EQ(game_of(kSampleGame).final_score(), 24);
}

}  // namespace
}  // namespace sanban::othello
