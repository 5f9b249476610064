#include "engines/shogi/search/search.h"

#include <gtest/gtest.h>

#include "common/random.h"
#include "engines/shogi/eval/evaluate.h"
#include "engines/shogi/rules/notation.h"
#include "engines/shogi/search/exchange.h"
#include "tests/support/shared_files.h"

namespace sanban::shogi {
namespace {

SearchResult think(const std::string& position, const Limits& limits) {
  SearchTable table(1);
  SearchControl control(limits);
  return search(GameLine::parse(position), table, control);
}

TEST(Search, FindsAMateAndItsLength) {
  const SearchResult result = think("sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 3G 1", {.depth = 8});
  EXPECT_EQ(plies_to_mate(result.score), 3);
  GameLine game = GameLine::parse("sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 3G 1");
  for (const Move move : result.line) game.play(move);
  EXPECT_TRUE(game.position().legal_moves().empty());
}

TEST(Search, FindsTheShortReferenceMates) {
  const std::vector<test::Row> rows = test::shared_table("shogi/mates.tsv");
  if (rows.empty()) GTEST_SKIP() << "shogi/mates.tsv is absent";
  for (const test::Row& row : rows) {
    if (const int plies = std::stoi(row[1]); plies <= 3) {
      EXPECT_EQ(think("sfen " + row[0], {.depth = 8}).score, kMate - plies) << row[0];
    }
  }
}

TEST(Search, HasNoMoveWhenMated) {
  EXPECT_TRUE(think("sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1", {.depth = 3}).line.empty());
}

TEST(Search, TakesAHangingPieceButNotADefendedOne) {
  EXPECT_EQ(think("startpos moves 7g7f 3c3d 8h2b+", {.depth = 1}).line[0].to().name(), "2b");
  EXPECT_NE(think("sfen 4k4/4g4/4p4/9/9/9/9/4R4/4K4 b - 1", {.depth = 1}).line[0].to().name(), "5c");
}

TEST(Search, DoesNotGivePerpetualCheck) {
  const std::string cycle = " 2e1e 1a2a 1e2e 2a1a";
  const std::string position = "sfen 8k/9/9/9/8R/9/9/9/K8 w 2b4g4s 1 moves 1a2a 1e2e 2a1a" + cycle + cycle;
  for (int depth = 1; depth <= 5; ++depth) EXPECT_NE(think(position, {.depth = depth}).line[0].usi(), "2e1e");
}

TEST(Search, TakesADrawByRepetitionWhenLost) {
  const SearchResult result = think("sfen 8k/9/9/9/9/9/9/9/K8 w 4g 1 moves 1a1b 9i9h 1b1a", {.depth = 3});
  EXPECT_EQ(result.line[0].usi(), "9h9i");
  EXPECT_EQ(result.score, 0);
}

TEST(Search, KeepsToItsNodeLimitAndReportsLegalLines) {
  GameLine game(parse_sfen(kStartSfen));
  SearchTable table(1);
  for (int ply = 0; ply < 120 && !game.position().legal_moves().empty(); ++ply) {
    SearchControl control({.nodes = 5000});
    const SearchResult result = search(game, table, control);
    ASSERT_LE(result.nodes, 5000);
    Position position = game.position();
    for (const Move move : result.line) {
      ASSERT_TRUE(position.legal_moves().contains(move)) << game.usi();
      position.play(move);
    }
    game.play(result.line.at(0));
  }
}

TEST(Exchange, CountsRecapturesAndHiddenAttackers) {
  const auto gain_is = [](std::string_view sfen, std::string_view text, Score gain) {
    const Position position = parse_sfen(sfen);
    const Move move = parse_legal_move(position, text);
    return exchange_gains(position, move, gain) && !exchange_gains(position, move, gain + 1);
  };
  const Score pawn = capture_value(kPawn);
  EXPECT_TRUE(gain_is("8k/9/9/4p4/9/9/9/4R4/K8 b - 1", "5h5d", pawn));
  EXPECT_TRUE(gain_is("8k/9/4g4/4p4/9/9/9/4R4/K8 b - 1", "5h5d", pawn - capture_value(kRook)));
  EXPECT_TRUE(gain_is("8k/9/4g4/4p4/9/9/4L4/4R4/K8 b - 1", "5g5d", pawn));
  EXPECT_TRUE(gain_is("9/9/4k4/4p4/9/9/4L4/4R4/K8 b - 1", "5g5d", pawn));
  EXPECT_TRUE(gain_is("8k/9/9/4p4/9/9/9/9/K8 b S 1", "S*5e", -capture_value(kSilver)));
}

TEST(Evaluation, IsTheSameForBothColours) {
  Random random(3);
  Position position = parse_sfen(kStartSfen);
  for (int ply = 0; ply < 200 && !position.legal_moves().empty(); ++ply) {
    position.play(random.pick(position.legal_moves()));
    shogi::Setup turned{.mover = opponent(position.mover())};
    for (const Square square : position.occupied()) {
      turned.board[Square(80 - square.index())] =
          Piece(opponent(position.at(square).side()), position.at(square).type());
    }
    for (const Side side : kSides) {
      for (const PieceType type : kHandTypes) turned.hands[opponent(side)][type] = position.hand(side).count(type);
    }
    ASSERT_EQ(evaluate(position), evaluate(Position(turned))) << to_sfen(position);
  }
}

}  // namespace
}  // namespace sanban::shogi
