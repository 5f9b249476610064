#include "engines/match/tournament/standings.h"

#include <algorithm>

#include "engines/match/statistics/sprt.h"

namespace sanban::match {
namespace {

int half_points_of(Side side, const Outcome& outcome) { return !outcome.winner ? 1 : outcome.winner == side ? 2 : 0; }

void count_game(Tally& tally, int half_points) {
  ++(half_points == 2 ? tally.wins : half_points == 1 ? tally.draws : tally.losses);
}

}  // namespace

Standings::Standings(const Plan& plan)
    : schedule_(plan), sharded_(plan.shard.count > 1), pairings_(schedule_.pairings().size()) {
  for (const std::string& name : plan.names) engines_.push_back({.name = name});
  if (plan.sprt) sprt_ = SprtState{*plan.sprt};
}

void Standings::add(const GameResult& result) {
  const Fixture fixture = schedule_.fixture(result.number);
  ++games_played_;
  for (const Side side : kSides) {
    const int half_points = half_points_of(side, result.outcome);
    EngineStanding& engine = engines_[fixture.engines[side]];
    count_game(engine.tally, half_points);
    engine.cpu_seconds += result.cpu_seconds[side];
    if (half_points == 0 && is_forfeit(result.outcome.reason)) ++engine.forfeits;
    if (fixture.engines[side] != schedule_.pairings()[fixture.pairing].engine) continue;

    count_game(pairings_[fixture.pairing], half_points);
    if (const auto other_game = half_points_of_open_pairs_.extract(fixture.pair)) {
      add_pair(fixture, half_points + other_game.mapped());
    } else {
      half_points_of_open_pairs_[fixture.pair] = half_points;
    }
  }
}

void Standings::add_pair(const Fixture& fixture, int half_points) {
  const auto [engine, rival] = schedule_.pairings()[fixture.pairing];
  ++pairings_[fixture.pairing].pairs[half_points];
  ++engines_[engine].tally.pairs[half_points];
  ++engines_[rival].tally.pairs[4 - half_points];
  if (!sprt_) return;
  sprt_->ratio = log_likelihood_ratio(pairings_[0].pairs, sprt_->bounds);
  // Several shards that each stopped at a threshold would be several tests, and a biased sample.
  if (!sharded_ && !is_decided() && std::abs(sprt_->ratio) >= kSprtThreshold) {
    sprt_->verdict = sprt_->ratio > 0 ? Verdict::kElo1 : Verdict::kElo0;
  }
}

std::vector<EngineStanding> Standings::ranking() const {
  std::vector<EngineStanding> ranked = engines_;
  std::ranges::sort(ranked, {},
                    [](const EngineStanding& engine) { return std::pair(-engine.tally.score(), engine.name); });
  return ranked;
}

}  // namespace sanban::match
