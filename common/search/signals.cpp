#include "common/search/signals.h"

namespace sanban {

void Signals::raise(Signal signal) { raised_.fetch_or(signal, std::memory_order_release); }

void Signals::hit_ponder(const std::optional<BySide<GameClock>>& clocks) {
  if ((raised() & kPonderHit) != 0) return;
  ponder_hit_ = {std::chrono::steady_clock::now(), clocks};
  raise(kPonderHit);
}

}  // namespace sanban
