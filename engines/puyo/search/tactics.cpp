#include "engines/puyo/search/tactics.h"

#include <algorithm>

#include "engines/puyo/rules/frames.h"
#include "engines/puyo/rules/garbage.h"
#include "engines/puyo/search/parameters.h"

namespace sanban::puyo::inline SANBAN_ISA {
namespace {

constexpr int kTypicalMoveFrames = 60;
constexpr int kPuyosPerStep = 4;
constexpr int kMostJabSteps = 3;

// The points of a chain of groups of four, by its steps.
constexpr std::array kPlainChainPoints{0,      40,      360,     1000,    2280,    4840,   8680,
                                       13'800, 20'200,  27'880,  36'840,  47'080,  58'600, 71'400,
                                       85'480, 100'840, 117'480, 135'400, 154'600, 175'080};

// The most that the opponent can be expected to fire within `moves`.
int answer_within(const Opponent& opponent, int moves) {
  if (opponent.field.dead()) return 0;
  Field settled = opponent.field;
  const int running = run_chain(settled).score;
  const Trigger trigger = find_triggers(settled).best;
  // A player adds a step with about every third pair, for as long as there is room.
  const int room = kColumns * kVisibleRows - settled.occupied().count();
  const int growth = std::min(std::max(moves - 2, 0) / 3 + 1, room / kPuyosPerStep);
  // Garbage may hide a chain that a few pops would uncover.
  const int hidden = moves > 6 ? (settled.coloured().count() - 2 * settled.garbage().count()) / 6 : 0;
  const int steps = std::min<int>(std::max(trigger.steps, hidden) + growth, kPlainChainPoints.size() - 1);
  return running + std::max(score_of(settled, trigger), kPlainChainPoints[steps]) +
         (opponent.all_clear ? kAllClearPoints : 0);
}

// The garbage that fills the third column.
int lethal_garbage(const Field& field) { return (kVisibleRows - field.height(kSpawnColumn)) * kColumns; }

// Whether the opponent has a chain of at least `points` in the pairs that it sees next.
bool can_answer(const Field& field, std::span<const Pair> pairs, int points) {
  if (pairs.empty()) return false;
  return std::ranges::any_of(reachable_placements(field, Reach::kExact), [&](Placement placement) {
    Field next = field;
    const Chain chain = play(next, pairs[0], placement);
    return chain.steps > 0 ? chain.score >= points : can_answer(next, pairs.subspan(1), points);
  });
}

}  // namespace

void Tactics::observe(const Beam& beam) {
  const Shot best = std::ranges::max(beam.shots(), {}, &Shot::value);
  std::fill(best_by_move_.begin() + beam.moves() - 1, best_by_move_.end(), best);
  if (beam.moves() > 1 || beam.layer().empty() || !situation_.opponent) return;

  const int phase = beam.phase();
  const int standard = promise_.of(beam.layer()[0].field, phase);
  for (const Shot& shot : beam.shots()) {
    if (shot.steps > kMostJabSteps || shot.points < std::max(kParameters.harassing_points, jab_.points)) continue;
    Field after = situation_.field;
    play(after, situation_.pairs[0], shot.opening[0]);
    const int affordable = kParameters.harassing_cost * shot.points / kParameters.harassing_points;
    if (promise_.of(after, phase) >= standard - affordable) jab_ = shot;
  }
}

std::optional<Shot> Tactics::choose(int prospects, int enough_points) const {
  const Shot& now = best_by_move_.front();
  const Shot& soon = best_by_move_.back();
  const bool attacked = situation_.threat.total() > 0;
  const int enough =
      std::min(enough_points, situation_.opponent ? kParameters.enough_points_in_versus : kParameters.enough_points);
  // Under attack, what counts is the lead over what is coming.
  const std::int64_t needed = enough + std::int64_t{kPointsPerGarbage} * std::max(situation_.threat.total(), 0);
  for (const Shot& shot : best_by_move_) {
    if (shot.points >= needed) return shot;
  }
  const int percent = attacked ? kParameters.fire_percent_under_attack : kParameters.fire_percent;
  if (soon.value > 0 && soon.value >= prospects / 100 * percent) return now.value == soon.value ? now : soon;
  return situation_.opponent ? attack() : std::nullopt;
}

std::optional<Shot> Tactics::attack() const {
  const Opponent& opponent = *situation_.opponent;
  // What is on its way already will bury the opponent's chain before ours arrives.
  const int sent = -situation_.threat.total();
  const int lethal = lethal_garbage(opponent.field) + kParameters.kill_margin;
  if (sent >= 2 * lethal) return std::nullopt;
  for (const Shot& shot : best_by_move_) {
    const int moves = (shot.frames + shot.steps * kTypicalStepFrames) / kTypicalMoveFrames + 1;
    if (shot.points > 0 && (shot.points - answer_within(opponent, moves)) / kPointsPerGarbage + sent >= lethal)
      return shot;
  }
  const auto next_two = opponent.pairs.first(std::min<std::size_t>(opponent.pairs.size(), 2));
  if (jab_.points > 0 && sent >= 0 && !can_answer(opponent.field, next_two, jab_.points / 2)) return jab_;
  return std::nullopt;
}

}  // namespace sanban::puyo::inline SANBAN_ISA
