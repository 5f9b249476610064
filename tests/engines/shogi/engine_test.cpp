#include "engines/shogi/engine.h"

#include <algorithm>
#include <array>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "common/platform/output_file.h"
#include "common/random.h"
#include "engines/shogi/rules/notation.h"
#include "engines/shogi/training.h"
#include "tests/engines/shogi/random_nets.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace sanban::shogi {
namespace {

using Action = SearchResult::Action;

// A mate in 15 that starts with 8b7b+ and two sacrifices, which alpha-beta prunes.
constexpr std::string_view kLongMate = "sfen l3+BBs1l/1Rp4k1/4ppnpp/6p2/2Ppn2P1/pP6P/sSGnP1P2/2GK1G3/Lr5+sL b G3Pnp 83";
constexpr std::uint64_t kNodesForLongMate = 250'000;

GameLine game_of(std::string_view text) { return GameLine::parse(text); }

SearchResult search_with(const Settings& settings, std::string_view game, const Limits& limits,
                         const std::vector<Move>& first_moves = {}) {
  return make_engine(settings)->search(game_of(game), limits, {}, {}, first_moves);
}

TEST(Engine, GivesTheSameOnEveryPath) {
  const GameLine game = game_of("startpos moves 7g7f 3c3d 8h2b+");
  const SearchResult portable = make_engine({}, Isa::kPortable)->search(game, {.depth = 8});
  EXPECT_EQ(portable.best().moves[0].to().name(), "2b");
  for (const Isa isa : code_paths()) {
    if (!is_supported(isa)) continue;
    const SearchResult result = make_engine({}, isa)->search(game, {.depth = 8});
    EXPECT_EQ(result.nodes, portable.nodes);
    EXPECT_EQ(result.best().moves, portable.best().moves);
    EXPECT_EQ(fast_perft(game.start().to_setup(), 3, isa), 25470);
    if (isa != Isa::kPortable) {
      EXPECT_REFUSED(make_engine({.weights = read_weights("", {}, isa)}, Isa::kPortable), "another code path");
    }
  }
}

TEST(Engine, KeepsTwoNetsApartInOneProcess) {
  const test::ScratchFolder folder;
  write_file(folder / "nn.bin", random_nn_bin(/*half_kp=*/false));
  const std::array<Settings, 2> settings{Settings(), Settings{.weights = read_weights(folder / "nn.bin")}};
  const auto outcome = [](Engine& engine) {
    const GameLine game = game_of("startpos moves 7g7f");
    return std::pair(engine.evaluate(game), engine.search(game, {.depth = 6}).nodes);
  };
  const std::array alone{outcome(*make_engine(settings[0])), outcome(*make_engine(settings[1]))};
  ASSERT_NE(alone[0].first, alone[1].first);

  const std::array engines{make_engine(settings[0]), make_engine(settings[1])};
  std::jthread other([&] { EXPECT_EQ(outcome(*engines[1]), alone[1]); });
  EXPECT_EQ(outcome(*engines[0]), alone[0]);
  other.join();
  engines[0]->configure(settings[1]);
  EXPECT_EQ(outcome(*engines[0]), alone[1]);
}

TEST(Engine, FollowsAnyGameAfterAnyOther) {
  const std::unique_ptr<Engine> engine = make_engine({});
  for (const std::string_view text :
       {"startpos moves 7g7f", "startpos moves 7g7f 3c3d 8h2b+", "startpos moves 7g7f 3c3d", "startpos moves 2g2f 3c3d",
        "sfen 4k4/9/9/9/9/9/9/9/4K4 b R 1"}) {
    EXPECT_EQ(engine->evaluate(game_of(text)), make_engine({})->evaluate(game_of(text))) << text;
  }
}

TEST(Engine, RefusesBadSettingsAndMoves) {
  EXPECT_REFUSED(make_engine({.threads = 0}), "threads");
  EXPECT_REFUSED(make_engine({})->configure({.skill_level = 11}), "skill_level");
  EXPECT_REFUSED(make_engine({.strength = 41}), "strength");
  EXPECT_REFUSED(search_with({}, "startpos", {.depth = 1}, {*parse_move("7g7e")}), "7g7e");
}

TEST(Engine, PlaysAtTheWeakerOfSkillLevelAndStrength) {
  const auto nodes = [](const Settings& settings) { return search_with(settings, "startpos", {.depth = 12}).nodes; };
  EXPECT_EQ(nodes({.skill_level = 6, .strength = 39}), nodes({.strength = 22}));
  EXPECT_EQ(nodes({.skill_level = 9, .strength = 22}), nodes({.strength = 22}));
  EXPECT_LT(nodes({.strength = 22}), nodes({.strength = 30}));
}

TEST(Engine, PlaysWeaklyAlikeOnAnyThreads) {
  EXPECT_EQ(search_with({.threads = 3, .strength = 25}, "startpos", {.depth = 12}).nodes,
            search_with({.strength = 25}, "startpos", {.depth = 12}).nodes);
}

TEST(Engine, DoesNotResignForARecaptureThatItFailedToThinkOf) {
  const std::unique_ptr<Engine> engine = make_engine({.strength = 1, .resign_score = 1000});
  int misses = 0;
  for (int round = 0; round < 20; ++round) {
    const SearchResult result = engine->search(game_of("startpos moves 7g7f 3c3d 8h2b+"), {.depth = 3});
    EXPECT_EQ(result.action, Action::kMove);
    misses += result.best().score < -1000 ? 1 : 0;
  }
  EXPECT_GT(misses, 0);
}

TEST(Engine, KeepsWhatAWeakPlayerOverlookedOutOfAnAnalysis) {
  const GameLine game = game_of(kLongMate);
  const std::unique_ptr<Engine> engine = make_engine({.strength = 6});
  engine->search(game, {.depth = 5});
  engine->configure({});
  EXPECT_EQ(engine->search(game, {.depth = 5}).nodes, search_with({}, kLongMate, {.depth = 5}).nodes);
}

TEST(Engine, TakesFvScaleFromBesideTheNet) {
  const test::ScratchFolder folder;
  write_file(folder / "nn.bin", random_nn_bin(/*half_kp=*/false));
  const auto score = [&](std::optional<int> scale) {
    return make_engine({.weights = read_weights(folder / "", scale), .hash_megabytes = 1})
        ->evaluate(game_of(kLongMate));
  };
  ASSERT_NE(score(24), score(16));
  EXPECT_EQ(score({}), score(16));
  for (const std::string_view text : {"FV_SCALE 24",
                                      "\xEF\xBB\xBF"
                                      "fv_scale=24\r\n",
                                      "\n# FV_SCALE 8\nThreads 4\nFV_SCALE = 24 // \xBF\xE5\n",
                                      "option name FV_SCALE type spin default 24 min 1 max 128\n"}) {
    write_file(folder / "eval_options.txt", text);
    EXPECT_EQ(score({}), score(24)) << text;
  }
  write_file(folder / "eval_options.txt", "\nFV_SCALE 0\n");
  EXPECT_REFUSED(score({}), "eval_options.txt:2: FV_SCALE must be");
  EXPECT_NE(score(16), score(24));
  EXPECT_REFUSED(load_own_weights(folder / "nn.bin", best_isa()), "nn.bin");
}

TEST(Engine, DoesNotResignForTheHandicapThatItGave) {
  const auto action = [](std::string_view game) {
    return search_with({.resign_score = 800}, game, {.depth = 4}).action;
  };
  EXPECT_EQ(action("sfen 2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"), Action::kMove);
  EXPECT_EQ(action("sfen 2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves 3a2b 7g7f"), Action::kMove);
  EXPECT_EQ(action("sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/9/2SGKGS2 b - 1"), Action::kMove);
  // After a lance handicap it has lost six more pieces. In the other game it is mated.
  EXPECT_EQ(action("sfen ln2k2n1/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w RB2G2S 21"), Action::kResign);
  EXPECT_EQ(action("sfen 4k4/9/ppp1+P1ppp/9/9/9/PPPP1PPPP/1B5R1/LNSGKGSNL w 2G2P 41"), Action::kResign);
}

TEST(MateProbe, FindsAndPlaysOutAMateThatAlphaBetaMisses) {
  const std::unique_ptr<Engine> engine = make_engine({});
  GameLine game = game_of(kLongMate);
  Score reported = 0;
  SearchResult result = engine->search(game, {.nodes = kNodesForLongMate}, {},
                                       [&](const SearchResult& progress) { reported = progress.best().score; });
  EXPECT_EQ(reported, kMateScore - 15);
  EXPECT_LE(result.nodes, kNodesForLongMate);
  // The rest takes more nodes than the probe's share of these searches.
  for (int plies = 15; plies > 1; plies -= 2) {
    ASSERT_EQ(plies_to_mate(result.best().score), plies);
    for (const Move move : std::span(result.best().moves).first(2)) game.play(move);
    result = engine->search(game, {.nodes = 20'000});
  }
  EXPECT_TRUE(game.position().after(result.best().moves[0]).legal_moves().empty());
}

TEST(MateProbe, SeesTheOpponentsMateAfterAMove) {
  // 9e9f leads to the long mate.
  constexpr std::string_view kBefore =
      "sfen l3+BBs1l/1Rp4k1/4ppnpp/6p2/p1Ppn2P1/1P6P/sSGnP1P2/2GK1G3/Lr5+sL w G3Pnp 82";
  GameLine game = game_of(kBefore);
  const std::vector careless{parse_legal_move(game.position(), "9e9f")};
  const Limits limits{.nodes = kNodesForLongMate};
  EXPECT_FALSE(is_mate(search_with({.alpha_beta_only = true}, kBefore, limits, careless).best().score));

  const SearchResult result = search_with({}, kBefore, limits, careless);
  EXPECT_LE(plies_to_mate(result.best().score), -16);
  EXPECT_LE(result.nodes, kNodesForLongMate);
  for (const Move move : result.best().moves) game.play(move);
  EXPECT_TRUE(game.position().legal_moves().empty());
}

TEST(Engine, ReachesTheDepthThoughEveryMoveTurnsOutToLose) {
  constexpr std::string_view kLost =
      "sfen 7+L1/2k1L2Pl/2g1ps3/2p5p/b2P2Pp1/p1PgS3+r/2N1P4/P+r3GK2/1s7 b N5Pbgs2nl2p 155";
  std::vector<int> depths;
  const SearchResult result =
      make_engine({.hash_megabytes = 1})->search(game_of(kLost), {.depth = 12}, {}, [&](const SearchResult& progress) {
        depths.push_back(progress.best().depth);
      });
  EXPECT_LT(plies_to_mate(result.best().score), 0);
  EXPECT_EQ(depths, (std::vector{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}));
}

TEST(Engine, PrunesNoMateInOneAtTheRootInSelfPlay) {
  Random random(5);
  const auto engine = make_engine({.hash_megabytes = 1, .soft_nodes = 1, .alpha_beta_only = true});
  for (int mates = 0; mates < 20;) {
    GameLine game = game_of("startpos");
    for (int ply = 0; ply < 300 && !game.position().legal_moves().empty(); ++ply) {
      const Position& position = game.position();
      const auto drop_mates = [&](Move move) {
        return move.is_drop() && move.dropped() == kGold && position.after(move).legal_moves().empty();
      };
      if (!position.in_check() && std::ranges::any_of(position.legal_moves(), drop_mates)) {
        ASSERT_EQ(engine->search(game, {}).best().score, kMateScore - 1) << to_sfen(position);
        ++mates;
        break;
      }
      game.play(random.pick(position.legal_moves()));
    }
  }
}

TEST(MateProbe, TakesItsPlaceAmongSeveralLines) {
  const SearchResult result = search_with({.multi_pv = 2}, kLongMate, {.nodes = kNodesForLongMate});
  ASSERT_EQ(result.lines.size(), 2);
  EXPECT_TRUE(is_mate(result.lines[0].score));
  EXPECT_NE(result.lines[0].moves[0], result.lines[1].moves[0]);
  EXPECT_LE(result.nodes, kNodesForLongMate);
}

TEST(MateProbe, TakesASixteenthOfTheNodesAtMost) {
  // The long mate without the gold in hand, so that there are many checks to try in vain.
  const std::string_view game = "sfen l3+BBs1l/1Rp4k1/4ppnpp/6p2/2Ppn2P1/pP6P/sSGnP1P2/2GK1G3/Lr5+sL b 3Pnp 83";
  const SearchResult plain = search_with({.alpha_beta_only = true}, game, {.depth = 12});
  const SearchResult probed = search_with({}, game, {.depth = 12});
  EXPECT_EQ(probed.best().moves, plain.best().moves);
  EXPECT_GT(probed.nodes, plain.nodes);
  EXPECT_LE(probed.nodes, plain.nodes + plain.nodes / 16);
}

TEST(MateProbe, DoesNotGoThroughAFourthRepetition) {
  // The mate is 3e1e 1a2a N*3c, and each cycle has been at the position after its first move.
  const auto score_after = [](int cycles) {
    std::string game = "sfen 6l1k/6n2/7P1/9/8R/9/9/9/K8 w N 1 moves 1a2a 1e3e 2a1a";
    for (int i = 1; i < cycles; ++i) game += " 3e1e 1a2a 1e3e 2a1a";
    return search_with({}, game, {.nodes = 40'000}, {*parse_move("3e1e"), *parse_move("3e3b+")}).best().score;
  };
  EXPECT_EQ(score_after(2), kMateScore - 3);
  EXPECT_FALSE(is_mate(score_after(3)));
}

TEST(MateProbe, DoesNotRefuteAMoveThatDrawsByRepetition) {
  // Black has a mate at each turn, but shuffles the king.
  const auto best_after = [](int cycles) {
    std::string game = "sfen 4k3g/9/4P4/9/9/9/9/9/4K4 b G2S 1 moves 5i4i 1a1b 4i5i";
    for (int i = 1; i < cycles; ++i) game += " 1b1a 5i4i 1a1b 4i5i";
    return search_with({}, game, {.nodes = 200'000}).best();
  };
  EXPECT_LT(best_after(2).score, 0);
  const ScoredLine draw = best_after(3);
  EXPECT_EQ(draw.score, 0);
  EXPECT_EQ(draw.moves[0].usi(), "1b1a");
}

TEST(MateProbe, EndsASearchForOneMoveButNoAnalysis) {
  constexpr int kDepth = 13;
  EXPECT_LT(search_with({}, kLongMate, {.depth = kDepth}).best().depth, kDepth);
  EXPECT_EQ(search_with({.multi_pv = 2}, kLongMate, {.depth = kDepth}).lines.back().depth, kDepth);

  const ScoredLine analysis = search_with({}, kLongMate, {.depth = kDepth, .infinite = true}).best();
  EXPECT_GE(analysis.depth, kDepth);
  EXPECT_TRUE(is_mate(analysis.score));
}

TEST(MateProbe, DoesNotProlongAnAnnouncedMate) {
  // The third ply of the quickest mate is no check.
  GameLine game = game_of("sfen 1+P4SG1/GR1sks1+S1/+L+BNppppp+L/1p5np/9/+R5nP1/2P1P1+b2/K2GG+l3/1N7 b L7P 173");
  const std::unique_ptr<Engine> engine = make_engine({});
  for (const int plies : {5, 3}) {
    const ScoredLine best = engine->search(game, {.nodes = 100'000}).best();
    ASSERT_EQ(plies_to_mate(best.score), plies);
    for (const Move move : std::span(best.moves).first(2)) game.play(move);
  }
}

TEST(MateProbe, KeepsToTheFirstMovesAndTheMoveLimit) {
  const Move quiet = *parse_move("1f1e");
  EXPECT_EQ(search_with({}, kLongMate, {.nodes = kNodesForLongMate}, {quiet}).best().moves[0], quiet);
  // The mate would come with move 97.
  const auto score_under = [](const GameRules& rules) {
    return search_with({.rules = rules}, kLongMate, {.nodes = 2 * kNodesForLongMate}).best().score;
  };
  EXPECT_EQ(score_under({.move_limit = 97}), kMateScore - 15);
  EXPECT_FALSE(is_mate(score_under({.move_limit = 97, .last_move_may_mate = false})));
}

}  // namespace
}  // namespace sanban::shogi
