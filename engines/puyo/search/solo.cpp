#include "engines/puyo/search/solo.h"

#include <span>
#include <vector>

#include "engines/puyo/rules/garbage.h"
#include "engines/puyo/rules/sequence.h"

namespace sanban::puyo::inline SANBAN_ISA {
namespace {

constexpr int kLastMove = 50;
constexpr int kWinningScore = 80'000;
constexpr int kMovesPerGarbage = 5;

}  // namespace

SoloGame play_solo(std::uint64_t seed, const SoloSettings& settings) {
  const std::vector<Pair> sequence = deal_pairs(seed);
  Random garbage_columns(~seed);
  Field field;
  SoloGame game;
  while (!game.died && game.moves < kLastMove && game.best.score < kWinningScore) {
    const std::array pairs = visible_pairs(sequence, game.moves);
    const Plan plan = plan_classic(field, std::span(pairs).first(settings.visible), Reach::kExact, settings.params);
    game.nodes += plan.nodes;

    const Chain chain = play(field, pairs.front(), plan.placements[0]);
    if (chain.score > game.best.score) game.best = chain;
    if (++game.moves % kMovesPerGarbage == 0) drop_garbage(field, settings.garbage, garbage_columns);
    game.died = field.dead();
  }
  return game;
}

}  // namespace sanban::puyo::inline SANBAN_ISA
