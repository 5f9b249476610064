#include <gtest/gtest.h>

#include "engines/shogi/rules/declaration.h"
#include "engines/shogi/rules/game_line.h"
#include "engines/shogi/rules/notation.h"
#include "tests/support/refusal.h"

namespace sanban::shogi {
namespace {

Move read(std::string_view sfen, std::string_view move) { return parse_legal_move(parse_sfen(sfen), move); }
bool is_legal(std::string_view sfen, std::string_view move) {
  return parse_sfen(sfen).legal_moves().contains(*parse_move(move));
}

TEST(PawnDrop, MayCheckButNotMate) {
  EXPECT_TRUE(is_legal("8k/9/7G1/9/9/9/9/9/4K4 b P 1", "P*1b"));
  EXPECT_REFUSED(read("7nk/9/7G1/9/9/9/9/9/4K4 b P 1", "P*1b"), "a pawn drop may not give mate");
  EXPECT_REFUSED(read("7nk/9/7G1/9/9/9/9/9/9 b P 1", "P*1b"), "a pawn drop may not give mate");
}

TEST(PawnDrop, MatesWhereTheOnlyCapturerIsPinned) {
  EXPECT_TRUE(is_legal("7sk/9/7G1/9/9/9/9/9/4K4 b P 1", "P*1b"));
  EXPECT_FALSE(is_legal("5R1sk/9/7G1/9/9/9/9/9/4K4 b P 1", "P*1b"));
}

TEST(PawnDrop, IsNoMateWhereItBlocksItsOwnBishop) {
  // The pawn on 2b cuts the bishop's line to 1a, so the king escapes there.
  const Position checked = GameLine::parse("sfen 6lk1/9/6BG1/9/9/9/9/9/4K4 b P 1 moves P*2b").position();
  ASSERT_EQ(checked.legal_moves().size(), 1);
  EXPECT_EQ(checked.legal_moves()[0].usi(), "2a1a");
}

TEST(PawnDrop, NeedsAFileWithoutAnOwnUnpromotedPawn) {
  constexpr std::string_view kSfen = "4k4/9/+P7p/9/9/9/1P7/9/4K4 b P 1";
  EXPECT_TRUE(is_legal(kSfen, "P*9e"));
  EXPECT_TRUE(is_legal(kSfen, "P*1e"));
  EXPECT_REFUSED(read(kSfen, "P*8e"), "two pawns on file 8");
}

TEST(Promotion, IsOptionalUnlessThePieceCouldNeverMove) {
  constexpr std::string_view kSfen = "4k4/P8/6S2/1N5P1/9/9/9/9/4K4 b N 1";
  for (const char* move : {"2d2c", "2d2c+", "3c4d", "3c4d+", "9b9a+", "8d7b+", "N*1c"}) {
    EXPECT_TRUE(is_legal(kSfen, move)) << move;
  }
  EXPECT_REFUSED(read(kSfen, "9b9a"), "a pawn must promote on 9a");
  EXPECT_REFUSED(read(kSfen, "8d7b"), "a knight must promote on 7b");
  EXPECT_REFUSED(read(kSfen, "N*1b"), "a knight on 1b could never move");
}

TEST(IllegalMove, NamesItsCause) {
  EXPECT_REFUSED(read(kStartSfen, "7g7e"), "illegal move '7g7e' at move 1: the pawn on 7g cannot reach 7e");
  EXPECT_REFUSED(read(kStartSfen, "3c3d"), "Black has no piece on 3c");
  EXPECT_REFUSED(read(kStartSfen, "2h2g"), "Black's own piece is on 2g");
  EXPECT_REFUSED(read(kStartSfen, "7g7f+"), "far three ranks");
  EXPECT_REFUSED(read(kStartSfen, "6i6h+"), "a gold cannot promote");
  EXPECT_REFUSED(read(kStartSfen, "P*5e"), "Black has no pawn in hand");
  EXPECT_REFUSED(read("4r3k/9/9/9/9/9/9/4G4/4K4 b P 1", "5h4h"), "it leaves the king in check");
  EXPECT_REFUSED(read("4r3k/9/9/9/9/9/9/9/4K4 b P 1", "P*1e"), "it leaves the king in check");
  EXPECT_REFUSED(read("4r3k/9/9/9/9/9/9/9/4K4 b P 1", "P*5a"), "5a is occupied");
  for (const char* move : {"e2e4", "7g7f=", "K*5e", "P*5e+", "7g7g", "0a1a", "resign"}) {
    EXPECT_REFUSED(read(kStartSfen, move), "a move is written like");
  }
}

TEST(Sfen, IsWrittenInItsUsualForm) {
  EXPECT_EQ(to_sfen(parse_sfen(kStartSfen)), kStartSfen);
  EXPECT_EQ(to_sfen(parse_sfen(" 4k4/9/9/9/45/9/9/9/3+r5  W pP1Gp16p")), "4k4/9/9/9/9/9/9/9/3+r5 w GP18p 1");
}

TEST(Sfen, AcceptsMissingKingsAndSurplusPieces) {
  EXPECT_EQ(parse_sfen("9/9/9/9/9/9/9/9/9 b - 1").legal_moves().size(), 0);
  const Position rooks = parse_sfen("RRRRRRRRr/9/9/9/9/9/9/9/9 b 2R 1");
  EXPECT_EQ(rooks.after(*parse_move("2a1a")).hand(kBlack).count(kRook), 3);
}

TEST(Sfen, RefusesWhatCannotBe) {
  EXPECT_REFUSED(parse_sfen("4k4/9/9/9/9/9/9/9/4K4 b 19P 1"), "Black has 19 pawns in hand, above the limit of 18");
  EXPECT_REFUSED(parse_sfen("4k4/9/9/9/9/9/9/9/4K4 b r2r 1"), "White has 3 rooks");
  EXPECT_REFUSED(parse_sfen("4k4/9/9/9/9/9/9/9/K3K4 b - 1"), "Black has two kings");
  EXPECT_REFUSED(parse_sfen("4k4/p8/9/9/9/9/p8/9/4K4 b - 1"), "White has two pawns on file 9");
  EXPECT_REFUSED(parse_sfen("4k4/9/9/9/9/9/9/n8/4K4 b - 1"), "White's knight on 9h can never move");
  EXPECT_REFUSED(parse_sfen("4k4/9/9/9/4R4/9/9/9/4K4 b - 1"), "White is in check, but Black is to move");
  EXPECT_REFUSED(parse_sfen("4k4/4K4/9/9/9/9/9/9/9 b - 1"), "White is in check");
}

TEST(Sfen, RefusesWhatCannotBeRead) {
  EXPECT_REFUSED(parse_sfen("9/9/9 b - 1"), "9 ranks, but this has 3");
  EXPECT_REFUSED(parse_sfen("9/9/9/9/9/9/9/9/9"), "this has 1 field");
  EXPECT_REFUSED(parse_sfen("9/9P/9/9/9/9/9/9/9 b - 1"), "rank b of the SFEN has 10 squares");
  EXPECT_REFUSED(parse_sfen("9/9/+G8/9/9/9/9/9/9 b - 1"), "unknown piece '+G'");
  EXPECT_REFUSED(parse_sfen("9/9/9/9/9/9/9/9/9 x - 1"), "must be b or w");
  EXPECT_REFUSED(parse_sfen("9/9/9/9/9/9/9/9/9 b P2 1"), "'P2' is not a hand");
  EXPECT_REFUSED(parse_sfen("9/9/9/9/9/9/9/9/9 b K 1"), "'K' is not a hand");
  EXPECT_REFUSED(parse_sfen("9/9/9/9/9/9/9/9/9 b - -1"), "the move number");
}

Repetition after_cycles(const std::string& start, const std::string& cycle, int count, const std::string& rest = "") {
  std::string text = start + " moves";
  for (int i = 0; i < count; ++i) text += ' ' + cycle;
  return GameLine::parse(text + ' ' + rest).history().repetition();
}

TEST(Repetition, DrawsAtTheFourthOccurrence) {
  EXPECT_EQ(after_cycles("startpos", "2h3h 8b7b 3h2h 7b8b", 2, "2h3h 8b7b 3h2h"), Repetition::kNone);
  EXPECT_EQ(after_cycles("startpos", "2h3h 8b7b 3h2h 7b8b", 3), Repetition::kDraw);
}

TEST(Repetition, LosesForWhoeverAlwaysChecked) {
  EXPECT_EQ(after_cycles("sfen 8k/9/9/9/7R1/9/9/9/K8 b - 1", "2e1e 1a2a 1e2e 2a1a", 3), Repetition::kLoss);
  EXPECT_EQ(after_cycles("sfen 8k/9/9/9/8R/9/9/9/K8 w - 1", "1a2a 1e2e 2a1a 2e1e", 3), Repetition::kWin);
  // One quiet cycle among them makes it a draw.
  EXPECT_EQ(after_cycles("sfen 8k/9/9/9/7R1/9/9/9/K8 b - 1", "2e1e 1a2a 1e2e 2a1a", 2, "9i9h 1a1b 9h9i 1b1a"),
            Repetition::kDraw);
}

TEST(Position, HasAKeyThatCoversHandsAndTurn) {
  const std::uint64_t key = parse_sfen("4k4/9/9/9/9/9/9/9/4K4 b P 1").key();
  EXPECT_EQ(key, parse_sfen("4k4/9/9/9/9/9/9/9/4K4 b P 9").key());
  EXPECT_NE(key, parse_sfen("4k4/9/9/9/9/9/9/9/4K4 b p 1").key());
  EXPECT_NE(key, parse_sfen("4k4/9/9/9/9/9/9/9/4K4 w P 1").key());
}

TEST(Declaration, NeedsTenPiecesAndEnoughPoints) {
  const auto may = [](std::string_view sfen) { return may_declare_win(parse_sfen(sfen)); };
  // Ten pieces in the camp make 18 points.
  EXPECT_TRUE(may("K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b 10Prb4n4l8p 1"));
  EXPECT_FALSE(may("K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b 9Prb4n4l9p 1"));
  EXPECT_FALSE(may("K+R+B6/GGGGSSS2/9/9/9/9/9/9/8k b S18Prb4n4l 1"));
  EXPECT_FALSE(may("1+R+B6/GGGGSSSS1/9/K8/9/9/9/9/8k b 18Prb4n4l 1"));
  EXPECT_FALSE(may("+R+B4r1K/GGGGSSSS1/9/9/9/9/9/9/8k b 18Pb4n4l 1"));
  EXPECT_TRUE(may("K8/9/9/9/9/9/9/1ssssgggg/6+b+rk w RB4N4L9P9p 1"));
  EXPECT_FALSE(may("K8/9/9/9/9/9/9/1ssssgggg/6+b+rk w RB4N4L10P8p 1"));
}

TEST(Declaration, CountsAHandicapForItsGiver) {
  EXPECT_TRUE(may_declare_win(parse_sfen("K8/9/9/9/9/9/9/1ssssgggg/6+b+rk w B4N4L14P4p 1")));
  EXPECT_FALSE(may_declare_win(parse_sfen("K8/9/9/9/9/9/9/1ssssgggg/6+b+rk w B4N4L15P3p 1")));
}

}  // namespace
}  // namespace sanban::shogi
