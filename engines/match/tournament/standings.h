#pragma once

#include <map>
#include <string>
#include <vector>

#include "engines/match/statistics/elo.h"
#include "engines/match/tournament/game_result.h"
#include "engines/match/tournament/schedule.h"

namespace sanban::match {

struct EngineStanding {
  std::string name;
  Tally tally;  // Against all of its opponents together.
  int forfeits = 0;
  double cpu_seconds = 0;
};

enum class Verdict : std::uint8_t { kOpen, kElo0, kElo1 };

struct SprtState {
  SprtBounds bounds;
  double ratio = 0;
  // The first threshold that was crossed. Games that were still running then do not take it back.
  Verdict verdict = Verdict::kOpen;
};

// The sums over a tournament's games, which may be added in any order.
class Standings {
 public:
  explicit Standings(const Plan& plan);

  void add(const GameResult& result);

  const Schedule& schedule() const { return schedule_; }
  int games_played() const { return games_played_; }
  // In the order of the command line.
  const std::vector<EngineStanding>& engines() const { return engines_; }
  // The best score first.
  std::vector<EngineStanding> ranking() const;
  // For each of the schedule's pairings, from the side of its first engine.
  const std::vector<Tally>& pairings() const { return pairings_; }
  const std::optional<SprtState>& sprt() const { return sprt_; }
  bool is_decided() const { return sprt_ && sprt_->verdict != Verdict::kOpen; }

 private:
  void add_pair(const Fixture& fixture, int half_points);

  Schedule schedule_;
  bool sharded_;
  int games_played_ = 0;
  std::vector<EngineStanding> engines_;
  std::vector<Tally> pairings_;
  std::map<int, int> half_points_of_open_pairs_;
  std::optional<SprtState> sprt_;
};

}  // namespace sanban::match
