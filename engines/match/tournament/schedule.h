#pragma once

#include <vector>

#include "common/board/side.h"
#include "engines/match/settings.h"

namespace sanban::match {

// Two engines, by their place on the command line.
struct Pairing {
  int engine;
  int rival;
};

struct Fixture {
  int number;   // From 1.
  int pairing;  // An index into the schedule's pairings.
  int opening;  // From 0. Every pairing plays the same openings.
  int pair;     // Shared by the two games of one pairing and opening.
  BySide<int> engines;
};

// Numbers the games so that any first part of a tournament is balanced: opening by opening, each pairing plays it
// with both colours. The numbers depend on neither the shard nor the concurrency.
class Schedule {
 public:
  // Throws InputError where there would be too many games.
  explicit Schedule(const Plan& plan);

  const std::vector<Pairing>& pairings() const { return pairings_; }
  int game_count() const { return static_cast<int>(pairings_.size()) * games_per_pairing_; }
  Fixture fixture(int number) const;

  // A pair is never split between shards.
  bool is_in_shard(int number) const { return shard_.includes(fixture(number).pair); }
  int games_in_shard() const { return games_in_shard_; }

 private:
  std::vector<Pairing> pairings_;
  int games_per_pairing_;
  Part shard_;
  int games_in_shard_ = 0;
};

}  // namespace sanban::match
