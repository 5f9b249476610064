#include "engines/shogi/rules/move_generation.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "common/board/perft.h"
#include "common/random.h"
#include "common/text/words.h"
#include "engines/shogi/rules/notation.h"
#include "tests/engines/shogi/plain_rules.h"
#include "tests/support/build.h"
#include "tests/support/shared_files.h"

// Built once per code path (SANBAN_AVX2), and held to the same answers on each.
namespace sanban::shogi {
namespace {

std::vector<std::string> sorted_names(const Moves& moves) {
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(move.usi());
  std::ranges::sort(names);
  return names;
}

void expect_plain_moves(const Position& position, const Setup& setup) {
  const std::set<std::string> expected = plain::legal_moves(setup);
  ASSERT_EQ(sorted_names(position.legal_moves()), std::vector(expected.begin(), expected.end())) << to_sfen(position);
  ASSERT_EQ(position.in_check(), plain::in_check(setup, setup.mover)) << to_sfen(position);

  Moves captures;
  Moves expected_captures;
  generate_moves(position, MoveKind::kCaptures, captures);
  for (const Move move : position.legal_moves()) {
    if (position.at(move.to())) expected_captures.push_back(move);
  }
  ASSERT_EQ(sorted_names(captures), sorted_names(expected_captures)) << to_sfen(position);
}

// Crowded with sliders, and not always with both kings.
Setup random_setup(Random& random) {
  Setup setup{.mover = random.pick(kSides)};
  for (int pieces = 2 + random.below(30); pieces > 0; --pieces) {
    const Piece piece(random.pick(kSides), static_cast<PieceType>(1 + random.below(kPieceTypeCount - 1)));
    if (piece.type() != kKing) setup.board[Square(random.below(Board::kCellCount))] = piece;
  }
  for (const Side side : kSides) {
    if (random.below(10) > 0) setup.board[Square(random.below(Board::kCellCount))] = Piece(side, kKing);
    for (const PieceType type : kHandTypes) setup.hands[side][type] = random.below(3) / 2;
  }
  return setup;
}

TEST(MoveGeneration, MatchesThePlainRulesInRandomPositions) {
  Random random(7);
  for (int accepted = 0; accepted < 3000;) {
    const shogi::Setup setup = random_setup(random);
    try {
      ASSERT_NO_FATAL_FAILURE(expect_plain_moves(Position(setup), setup));
      ++accepted;
    } catch (const InputError&) {
      continue;
    }
  }
}

TEST(MoveGeneration, MatchesThePlainRulesInRandomGames) {
  Random random(11);
  for (int game = 0; game < 12; ++game) {
    Position position = parse_sfen(kStartSfen);
    shogi::Setup setup;
    for (const Square square : Board::cells()) setup.board[square] = position.at(square);
    for (int ply = 0; ply < 250 && !position.legal_moves().empty(); ++ply) {
      const Move move = random.pick(position.legal_moves());
      position.play(move);
      setup = plain::after(setup, move);
      ASSERT_NO_FATAL_FAILURE(expect_plain_moves(position, setup));
      ASSERT_EQ(to_sfen(position), to_sfen(Position(setup)));
      ASSERT_EQ(position.key(), parse_sfen(to_sfen(position)).key());
    }
  }
}

TEST(MoveGeneration, CountsThePublishedPerfts) {
  EXPECT_EQ(perft(parse_sfen(kStartSfen), 5), 19'861'490);
  EXPECT_EQ(perft(parse_sfen("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"), 3), 4'809'015);
  EXPECT_EQ(perft(parse_sfen("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"), 1), 593);
  EXPECT_EQ(perft(parse_sfen("2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"), 4), 473'823);
  EXPECT_EQ(perft(parse_sfen("8k/9/7+R1/9/9/9/9/9/9 b Pr2b4g4s4n4l17p 1"), 3), 1'411'190);
}

TEST(MoveGeneration, CountsEveryReferencePerft) {
  const std::vector<test::Row> rows = test::shared_table("shogi/perft.tsv");
  if (rows.empty()) GTEST_SKIP() << "shogi/perft.tsv is absent";
  for (const test::Row& row : rows) {
    const std::uint64_t nodes = std::stoull(row[2]);
    if (test::kIsSlowBuild && nodes > 5'000'000) continue;
    EXPECT_EQ(perft(parse_sfen(row[0]), std::stoi(row[1])), nodes) << row[0];
  }
}

TEST(MoveGeneration, ListsEveryReferenceMove) {
  const std::vector<test::Row> rows = test::shared_table("shogi/legal_moves.tsv");
  if (rows.empty()) GTEST_SKIP() << "shogi/legal_moves.tsv is absent";
  for (const test::Row& row : rows) {
    const std::vector<std::string_view> expected = split_words(row[1]);
    EXPECT_EQ(sorted_names(parse_sfen(row[0]).legal_moves()),
              std::vector<std::string>(expected.begin(), expected.end()))
        << row[0];
  }
}

}  // namespace
}  // namespace sanban::shogi
