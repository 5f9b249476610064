#include "common/learn/selfplay.h"

#include <atomic>
#include <mutex>

#include "common/platform/files.h"
#include "common/platform/progress_bar.h"
#include "common/random.h"
#include "common/search/thread_pool.h"

namespace sanban::learn {

SelfPlayTotals play_shards(const SelfPlayPlan& plan, std::string_view kind,
                           const std::function<Player<char>()>& make_player) {
  make_folder(plan.folder);
  SelfPlayTotals totals;
  std::vector<std::uint64_t> seeds;
  for (int i = 0; i < plan.shards; ++i) {
    if (!plan.part.includes(i)) continue;
    const std::uint64_t seed = plan.first_seed + i;
    if (has_shard(shard_path(plan.folder, seed), kind)) {
      ++totals.existing_shards;
    } else {
      seeds.push_back(seed);
    }
  }
  if (!seeds.empty()) check_writable(shard_path(plan.folder, seeds.front()));

  std::mutex mutex;  // Guards the progress and the totals.
  ProgressBar progress("games");
  std::uint64_t games = 0;
  const auto play_shard = [&](std::uint64_t seed) {
    const Player<char> play = make_player();
    Random game_seeds(scramble(seed));
    std::vector<char> samples;
    for (int game = 0; game < plan.games_per_shard; ++game) {
      play(game_seeds.next(), samples);
      const std::scoped_lock lock(mutex);
      progress.update(++games, seeds.size() * plan.games_per_shard);
    }
    write_shard(shard_path(plan.folder, seed), kind, {samples.data(), samples.size()});
    const std::scoped_lock lock(mutex);
    ++totals.played_shards;
    totals.samples += samples.size();
  };

  std::atomic<std::size_t> next = 0;
  ThreadPool(plan.threads).run([&](int /*thread*/) {
    try {
      for (std::size_t i = next++; i < seeds.size(); i = next++) play_shard(seeds[i]);
    } catch (...) {
      next = seeds.size();  // A full disk should not leave the other threads playing for hours.
      throw;
    }
  });
  return totals;
}

}  // namespace sanban::learn
