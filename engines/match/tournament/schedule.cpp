#include "engines/match/tournament/schedule.h"

#include "common/input_error.h"

namespace sanban::match {

Schedule::Schedule(const Plan& plan) : games_per_pairing_(plan.games_per_pairing), shard_(plan.shard) {
  const int engines = static_cast<int>(plan.names.size());
  for (int engine = 0; engine < (plan.gauntlet ? 1 : engines); ++engine) {
    for (int rival = engine + 1; rival < engines; ++rival) pairings_.push_back({engine, rival});
  }
  if (pairings_.size() * games_per_pairing_ > kMaxGames) {
    throw InputError("a tournament may have at most {} games in all", kMaxGames);
  }
  for (int number = 1; number <= game_count(); ++number) games_in_shard_ += is_in_shard(number) ? 1 : 0;
}

Fixture Schedule::fixture(int number) const {
  const int pairing_count = static_cast<int>(pairings_.size());
  const int index = number - 1;
  // With an odd count, each pairing's last opening is played once.
  const int paired_games = games_per_pairing_ / 2 * 2 * pairing_count;
  const int pair = index < paired_games ? index / 2 : index - paired_games / 2;
  const auto [engine, rival] = pairings_[pair % pairing_count];
  const bool swapped = index < paired_games && index % 2 == 1;
  return {number, pair % pairing_count, pair / pairing_count, pair,
          swapped ? BySide<int>{rival, engine} : BySide<int>{engine, rival}};
}

}  // namespace sanban::match
