#include "engines/shogi/search/search.h"

#include <cmath>
#include <set>

#include <gtest/gtest.h>

#include "common/random.h"
#include "engines/shogi/eval/handcrafted.h"
#include "engines/shogi/rules/notation.h"
#include "engines/shogi/rules/promotion.h"
#include "engines/shogi/search/correction.h"
#include "engines/shogi/search/lead_features.h"
#include "engines/shogi/search/mate_in_one.h"
#include "engines/shogi/search/move_picker.h"
#include "engines/shogi/search/policy.h"
#include "engines/shogi/search/see.h"
#include "tests/support/shared_files.h"

namespace sanban::shogi {
namespace {

SearchResult think_about(const std::string& position, const Limits& limits, const SearchOptions& options = {}) {
  SearchControl control(limits);
  return Searcher(make_handcrafted_eval(), 1).search(GameLine::parse(position), control, options);
}

ScoredLine think(const std::string& position, const Limits& limits, const SearchOptions& options = {}) {
  return think_about(position, limits, options).lines.at(0);
}

TEST(Search, FindsAMateAndItsLength) {
  const ScoredLine result = think("sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 3G 1", {.depth = 8});
  EXPECT_EQ(plies_to_mate(result.score), 3);
  GameLine game = GameLine::parse("sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 3G 1");
  for (const Move move : result.moves) game.play(move);
  EXPECT_TRUE(game.position().legal_moves().empty());
}

TEST(Search, FindsTheShortReferenceMates) {
  const std::vector<test::Row> rows = test::shared_table("shogi/mates.tsv");
  if (rows.empty()) GTEST_SKIP() << "shogi/mates.tsv is absent";
  for (const test::Row& row : rows) {
    if (const int plies = std::stoi(row[1]); plies <= 3) {
      EXPECT_EQ(think("sfen " + row[0], {.depth = 8}).score, kMateScore - plies) << row[0];
    }
  }
}

TEST(Search, HasNoMoveWhenMated) {
  EXPECT_TRUE(think_about("sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1", {.depth = 3}).lines.empty());
}

TEST(Search, TakesAHangingPieceButNotADefendedOne) {
  EXPECT_EQ(think("startpos moves 7g7f 3c3d 8h2b+", {.depth = 1}).moves[0].to().name(), "2b");
  EXPECT_NE(think("sfen 4k4/4g4/4p4/9/9/9/9/4R4/4K4 b - 1", {.depth = 1}).moves[0].to().name(), "5c");
}

TEST(Search, DoesNotGivePerpetualCheck) {
  const std::string cycle = " 2e1e 1a2a 1e2e 2a1a";
  const std::string position = "sfen 8k/9/9/9/8R/9/9/9/K8 w 2b4g4s 1 moves 1a2a 1e2e 2a1a" + cycle + cycle;
  for (int depth = 1; depth <= 5; ++depth) EXPECT_NE(think(position, {.depth = depth}).moves[0].usi(), "2e1e");
}

TEST(Search, TakesADrawByRepetitionWhenLost) {
  const ScoredLine result = think(
      "sfen 8k/9/9/9/9/9/9/9/K8 w 4g 1 moves 1a1b 9i9h 1b1a 9h9i 1a1b 9i9h 1b1a 9h9i 1a1b 9i9h 1b1a", {.depth = 3});
  EXPECT_EQ(result.moves[0].usi(), "9h9i");
  EXPECT_EQ(result.score, 0);
}

TEST(Search, DoesNotCountOnTheOpponentRepeatingAMistake) {
  // Going back to 5a would allow a mate in one, which Black missed the first time.
  const ScoredLine result = think("sfen 4k2gg/7ss/3S5/9/9/9/PPP6/LGS2R3/KN7 b G 1 moves 4h5h 5a4a 5h4h", {.depth = 6});
  EXPECT_NE(result.moves[0].usi(), "4a5a");
  EXPECT_LT(result.score, kMaxEvaluation);
}

TEST(Search, KeepsToItsNodeLimitAndReportsLegalLines) {
  GameLine game(parse_sfen(kStartSfen));
  Searcher searcher(make_handcrafted_eval(), 1);
  for (int ply = 0; ply < 120 && !game.position().legal_moves().empty(); ++ply) {
    SearchControl control({.nodes = 5000});
    const SearchResult result = searcher.search(game, control);
    ASSERT_LE(result.nodes, 5000);
    Position position = game.position();
    for (const Move move : result.best().moves) {
      ASSERT_TRUE(position.legal_moves().contains(move)) << game.usi();
      position.play(move);
    }
    game.play(result.best().moves.at(0));
  }
}

TEST(Search, ListsDifferentMovesFromBestToWorst) {
  const SearchResult result = think_about("startpos moves 7g7f 3c3d 8h2b+", {.depth = 6}, {.lines = 5});
  ASSERT_EQ(result.lines.size(), 5);
  std::set<std::string> moves;
  for (const ScoredLine& line : result.lines) moves.insert(line.moves[0].usi());
  EXPECT_EQ(moves.size(), 5);
  EXPECT_TRUE(std::ranges::is_sorted(result.lines, std::greater(), &ScoredLine::score));
  // Only two pieces can take the horse.
  EXPECT_GT(result.lines[1].score, result.lines[2].score + kPieceValues[kBishop]);
}

TEST(Search, SeesADeclarationComingUnderTheRuleInForce) {
  // The king is one step from the enemy camp, with 28 points.
  const std::string position = "sfen +R+BSSSSGGG/G8/9/8K/9/9/9/9/k8 b 10P 1";
  const auto score_under = [&](EnteringKingRule rule) {
    return think(position, {.depth = 3}, {.rules = {rule}}).score;
  };
  EXPECT_TRUE(is_mate(score_under(EnteringKingRule::k27Points)));
  EXPECT_FALSE(is_mate(score_under(EnteringKingRule::k24Points)));
  EXPECT_FALSE(is_mate(score_under(EnteringKingRule::kNoDeclaration)));
}

TEST(Search, CountsTheMoveLimitAsADrawButNotBeforeAMate) {
  const std::string mate_in_three = "sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 3G 254";
  EXPECT_EQ(think(mate_in_three, {.depth = 8}, {.rules = {.move_limit = 255}}).score, 0);
  EXPECT_EQ(think(mate_in_three, {.depth = 8}, {.rules = {.move_limit = 256}}).score, kMateScore - 3);
}

TEST(Search, KnowsWhereAMateOnTheLastMoveIsADraw) {
  const auto score_of = [](const std::string& position, int limit) {
    return think(position, {.depth = 8}, {.rules = {.move_limit = limit, .last_move_may_mate = false}}).score;
  };
  EXPECT_EQ(score_of("sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 3G 254", 256), 0);
  EXPECT_EQ(score_of("sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 3G 254", 257), kMateScore - 3);
  EXPECT_EQ(score_of("sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 256", 256), 0);
}

TEST(Search, TakesNoMatePastTheMoveLimitFromTheTable) {
  Searcher searcher(make_handcrafted_eval(), 1);
  const auto score_at = [&](const std::string& move_number) {
    SearchControl control({.depth = 8});
    const GameLine game = GameLine::parse("sfen 4k4/9/9/4P4/9/9/9/9/4K4 b 3G " + move_number);
    return searcher.search(game, control, {.rules = {.move_limit = 256}}).best().score;
  };
  EXPECT_EQ(score_at("200"), kMateScore - 3);
  EXPECT_FALSE(is_mate(score_at("255")));
}

TEST(Search, VariesItsMoveWithNoiseButStillMates) {
  std::set<std::string> openings;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const SearchOptions noisy{.skill = {.noise = 2000}, .seed = seed};
    openings.insert(think("startpos", {.depth = 2}, noisy).moves[0].usi());
    EXPECT_EQ(think("sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1", {.depth = 2}, noisy).moves[0].usi(), "G*5b");
  }
  EXPECT_GT(openings.size(), 4);
}

TEST(Search, RepeatsItselfAfterClearingAndAgreesOnManyThreads) {
  const GameLine game = GameLine::parse("startpos moves 7g7f 3c3d 8h2b+");
  Searcher searcher(make_handcrafted_eval(), 1);
  const auto search = [&] {
    searcher.clear();
    SearchControl control({.depth = 9});
    return searcher.search(game, control);
  };
  const std::uint64_t nodes = search().nodes;
  EXPECT_EQ(search().nodes, nodes);
  searcher.set_threads(3);
  EXPECT_EQ(search().best().moves[0].to().name(), "2b");
}

TEST(History, KnowsWhoGainedByGoingRoundInACircle) {
  // Black gives a pawn away, and the board is as it was.
  const GameLine game = GameLine::parse(
      "sfen 4k4/9/9/9/9/9/9/9/4K4 b P 1 moves P*5b 5a5b 5i4i 5b4a 4i4h 4a5a 4h5i 5a4a 5i4i 4a4b 4i5i 4b5a");
  EXPECT_TRUE(game.history().board_recurs(12));
  EXPECT_EQ(game.history().hand_superiority(12), Repetition::kLoss);
  EXPECT_EQ(game.history().hand_superiority(10), Repetition::kNone);
}

// Positions of random games, in which checks and mates abound.
template <class Visit>
void visit_random_positions(int games, Visit visit) {
  Random random(5);
  for (int game = 0; game < games; ++game) {
    Position position = parse_sfen(kStartSfen);
    for (int ply = 0; ply < 300 && !position.legal_moves().empty(); ++ply) {
      visit(position);
      position.play(random.pick(position.legal_moves()));
    }
  }
}

TEST(Keys, AreForeseen) {
  visit_random_positions(30, [](const Position& position) {
    for (const Move move : position.legal_moves()) {
      ASSERT_EQ(position.key_after(move), position.after(move).key());
    }
  });
}

TEST(MateInOne, IsNeverWrongAndSeldomMissed) {
  int mates = 0;
  int found = 0;
  visit_random_positions(150, [&](const Position& position) {
    if (position.in_check()) return;
    const auto is_mate = [&](Move move) {
      return position.after(move).in_check() && position.after(move).legal_moves().empty();
    };
    const Moves moves = position.legal_moves();
    mates += std::ranges::any_of(moves, is_mate) ? 1 : 0;
    if (const Move move = find_mate_in_one(position)) {
      ASSERT_TRUE(moves.contains(move) && is_mate(move)) << to_sfen(position);
      ++found;
    }
  });
  EXPECT_GT(mates, 500);
  EXPECT_GT(found, mates * 9 / 10);
}

class MovePickerTest : public testing::Test {
 protected:
  static constexpr int kCaptureLimit = SearchParameters().capture_limit;

  MovePicker picker_for(const Position& position, Move first = Move::none()) {
    return {position, context_, built_in_policy(), history_, first, buffer_};
  }

  // Each move with its surprise, in the order that they come.
  std::vector<std::pair<Move, int>> pick_all(const Position& position, Move first = Move::none(), Score deficit = 0) {
    context_.deficit = deficit;
    MovePicker picker = picker_for(position, first);
    std::vector<std::pair<Move, int>> picked;
    while (const Move move = picker.next(kCaptureLimit)) picked.emplace_back(move, picker.surprise());
    return picked;
  }

  int surprise_of(const Position& position, std::string_view move, Score deficit = 0) {
    const auto picked = pick_all(position, Move::none(), deficit);
    return std::ranges::find(picked, parse_legal_move(position, move), &std::pair<Move, int>::first)->second;
  }

  NodeContext context_{.type = NodeType::kCut, .depth = 1};
  MoveHistory history_;
  MovePicker::Buffer buffer_;
};

TEST_F(MovePickerTest, HandsOutEveryUsefulMoveOnce) {
  visit_random_positions(10, [&](const Position& position) {
    std::multiset<std::string> expected;
    Move last = Move::none();
    for (const Move move : position.legal_moves()) {
      if (!declines_free_promotion(position, move)) expected.insert((last = move).usi());
    }
    std::multiset<std::string> picked;
    for (const auto& [move, surprise] : pick_all(position, last)) picked.insert(move.usi());
    ASSERT_EQ(picked, expected) << to_sfen(position);
  });
}

TEST(Policy, TurnsSurpriseIntoProbability) {
  for (int surprise = kMinSurprise; surprise < 20 * kBit; surprise += kBit / 4)
    EXPECT_NEAR(probability_of(surprise), kCertain / (1 + std::exp2(static_cast<double>(surprise) / kBit)), 1);
}

// The features are listed one move at a time, so this also holds the AVX-512 scorer to its portable twin.
TEST_F(MovePickerTest, TellsTheTrainerTheFeaturesThatItJudgedBy) {
  Random random(3);
  visit_random_positions(12, [&](const Position& position) {
    std::vector<Move> arrivals;
    for (const Square square : position.occupied()) arrivals.push_back(Move::drop(kPawn, square));
    context_ = {.depth = random.below(12), .deficit = (random.below(4000) - 2000) * random.below(3)};
    if (random.below(4) > 0) context_.recent = {random.pick(arrivals), random.pick(arrivals)};
    const MoveHistory::View view = history_.view(position, context_);
    for (const Move move : position.legal_moves()) {
      view.shift_bias(parts_of(position, move), random.below(2 * MoveHistory::kMaxBias) - MoveHistory::kMaxBias);
      view.record_gain(parts_of(position, move), random.below(3000) - 1500);
    }

    MovePicker picker = picker_for(position);
    if (!position.in_check() && random.below(4) == 0) picker.skip_quiet_moves();
    while (const Move move = picker.next(kCaptureLimit)) {
      const int surprise = shogi::surprise_of(built_in_policy(), picker.features());
      ASSERT_EQ(picker.surprise(), std::max(surprise, kMinSurprise)) << to_sfen(position) << " " << move.usi();
    }
  });
}

TEST_F(MovePickerTest, HandsOutTheCapturesAndThenTheChecksForQuiescence) {
  constexpr int kNoLimit = 100 * kBit;
  visit_random_positions(10, [&](const Position& position) {
    if (position.in_check()) return;
    std::multiset<std::string> captures;
    std::multiset<std::string> checks;
    for (const auto& [move, surprise] : pick_all(position)) {
      if (position.at(move.to())) {
        captures.insert(move.usi());
      } else if (position.after(move).in_check()) {
        checks.insert(move.usi());
      }
    }
    MovePicker picker = picker_for(position);
    while (const Move move = picker.next_capture(kNoLimit)) ASSERT_EQ(captures.erase(move.usi()), 1);
    while (const Move move = picker.next_check(kNoLimit)) ASSERT_EQ(checks.erase(move.usi()), 1);
    ASSERT_TRUE(captures.empty() && checks.empty()) << to_sfen(position);
  });
}

TEST_F(MovePickerTest, PutsOffACaptureThatKeepsFailing) {
  const Position position = parse_sfen("8k/9/9/4p4/9/9/9/4R4/K8 b - 1");
  const Move capture = parse_legal_move(position, "5h5d");
  const int before = surprise_of(position, "5h5d");
  for (int trial = 0; trial < 50; ++trial) {
    MovePicker picker = picker_for(position);
    ASSERT_EQ(picker.next_capture(100 * kBit), capture);
    picker.learn(/*beat_alpha=*/false, /*rate=*/100);
  }
  EXPECT_FALSE(picker_for(position).next_capture(before + 2 * kBit));
}

TEST_F(MovePickerTest, KeepsChecksCapturesAndPromotionsWhenItSkipsQuietMoves) {
  visit_random_positions(10, [&](const Position& position) {
    if (position.in_check()) return;
    std::multiset<std::string> expected;
    for (const auto& [move, surprise] : pick_all(position)) {
      if (move.promotes() || position.at(move.to()) || position.after(move).in_check()) expected.insert(move.usi());
    }
    MovePicker picker = picker_for(position);
    picker.skip_quiet_moves();
    std::multiset<std::string> picked;
    while (const Move move = picker.next(kCaptureLimit)) picked.insert(move.usi());
    ASSERT_EQ(picked, expected) << to_sfen(position);
  });
}

TEST_F(MovePickerTest, KnowsAnOpeningMoveForBothColours) {
  const Position black = parse_sfen(kStartSfen);
  auto setup = black.to_setup();
  setup.mover = kWhite;
  EXPECT_LT(surprise_of(black, "7g7f") + 2 * kBit, surprise_of(black, "1i1h"));
  EXPECT_EQ(surprise_of(black, "7g7f"), surprise_of(Position(setup), "3c3d"));
}

TEST_F(MovePickerTest, LearnsFromTheHistory) {
  const Position position = parse_sfen(kStartSfen);
  const int before = surprise_of(position, "1i1h");
  const Move move = parse_legal_move(position, "1i1h");
  history_.view(position, context_).shift_bias(parts_of(position, move), MoveHistory::kMaxBias / 2);
  EXPECT_LT(surprise_of(position, "1i1h"), before - kBit);
}

TEST_F(MovePickerTest, ExpectsMoreOfACheckThanOfAQuietMoveWhenBehind) {
  const Position position = parse_sfen("4k4/9/9/9/9/9/9/9/4K4 b R 1");
  const auto rise = [&](std::string_view move) {
    return surprise_of(position, move, 300) - surprise_of(position, move);
  };
  EXPECT_GT(rise("R*4e"), kBit);
  EXPECT_GT(rise("R*4e"), rise("R*5e") + kBit);
}

TEST(Policy, TrustsALeadMoreIfItIsLargeOrFollowsAnUnlikelyMove) {
  const auto surprise_of_failing = [](Score lead, int last_surprise) {
    const NodeContext context{.type = NodeType::kCut, .depth = 3, .deficit = -lead, .last_surprise = last_surprise};
    return surprise_of(built_in_policy(), LeadFeatures::of(parse_sfen(kStartSfen), context, lead));
  };
  EXPECT_GT(surprise_of_failing(200, 2 * kBit), surprise_of_failing(10, 2 * kBit) + 2 * kBit);
  EXPECT_GT(surprise_of_failing(10, 8 * kBit), surprise_of_failing(10, 0) + kBit);
}

TEST(Correction, KeepsItsBlockKeysThroughAnyMove) {
  visit_random_positions(5, [](const Position& position) {
    for (const Move move : position.legal_moves()) {
      BlockKeys keys(position);
      keys.play(position, move, position.after(move));
      ASSERT_EQ(keys, BlockKeys(position.after(move))) << to_sfen(position) << " " << move.usi();
    }
  });
}

TEST(Correction, LearnsAnErrorForLikePositionsAlone) {
  const auto features = [](std::string_view sfen) {
    return Correction::features_of(parse_sfen(sfen), BlockKeys(parse_sfen(sfen)), {});
  };
  const Correction::Features learnt = features("4k4/9/9/9/9/9/9/9/4K4 b R 1");
  Correction correction;
  for (int step = 0; step < 100; ++step) correction.learn(learnt, 100 - correction.of(learnt), 64, 64);
  EXPECT_NEAR(correction.of(learnt), 100, 15);
  // One feature of the twelve differs.
  EXPECT_NEAR(correction.of(features("4k4/9/9/9/4p4/9/9/9/4K4 b R 1")), correction.of(learnt) * 11 / 12.0, 1);
  EXPECT_EQ(correction.of(features("4k4/9/9/9/9/9/9/9/4K4 w R 1")), 0);
}

TEST(Skill, LosesAPieceOnlyWhereItOverlooksTheCapture) {
  // The pawn on 5c is defended from afar, by the bishop.
  const std::string position = "sfen k5b2/9/4p4/9/9/9/9/4R4/8K b - 1";
  const auto takes_with = [&](int oversight) {
    int takes = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      const ScoredLine line = think(position, {.depth = 1}, {.skill = {.oversight = oversight}, .seed = seed});
      takes += line.moves[0].to().name() == "5c" ? 1 : 0;
    }
    return takes;
  };
  EXPECT_EQ(takes_with(0), 0);
  EXPECT_NEAR(takes_with(50), 20, 10);
  EXPECT_EQ(takes_with(100), 40);
}

TEST(Skill, GrowsWithEachStepAndNeverMisjudgesByAPawn) {
  for (int strength = 1; strength < Settings::kFullStrength; ++strength) {
    const Skill weaker = Skill::of(strength);
    const Skill stronger = Skill::of(strength + 1);
    EXPECT_LT(weaker.noise, capture_value(kPawn));
    EXPECT_TRUE(stronger.soft_nodes > weaker.soft_nodes || stronger.oversight < weaker.oversight ||
                stronger.inattention < weaker.inattention)
        << strength;
  }
}

TEST(See, CountsRecapturesAndHiddenAttackers) {
  const auto gain_is = [](std::string_view sfen, std::string_view text, Score gain) {
    const Position position = parse_sfen(sfen);
    return see(position, parse_legal_move(position, text)) == gain;
  };
  const Score pawn = capture_value(kPawn);
  EXPECT_TRUE(gain_is("8k/9/9/4p4/9/9/9/4R4/K8 b - 1", "5h5d", pawn));
  EXPECT_TRUE(gain_is("8k/9/4g4/4p4/9/9/9/4R4/K8 b - 1", "5h5d", pawn - capture_value(kRook)));
  EXPECT_TRUE(gain_is("8k/9/4g4/4p4/9/9/4L4/4R4/K8 b - 1", "5g5d", pawn));
  EXPECT_TRUE(gain_is("9/9/4k4/4p4/9/9/4L4/4R4/K8 b - 1", "5g5d", pawn));
  EXPECT_TRUE(gain_is("8k/9/9/4p4/9/9/9/9/K8 b S 1", "S*5e", -capture_value(kSilver)));
}

}  // namespace
}  // namespace sanban::shogi
