#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "common/board/side.h"
#include "common/search/limits.h"

namespace sanban {

// What the host has said since it asked for one search. A signal may come from any thread, even before the search
// starts. SearchControl decides what each means under the search's limits.
class Signals {
 public:
  enum Signal : std::uint8_t {
    kStop = 1,
    kQuit = 2,
    kSuperseded = 4,  // Another command needs the engine, or the input has ended.
    kPonderHit = 8,
  };

  struct PonderHit {
    std::chrono::steady_clock::time_point time;
    std::optional<BySide<GameClock>> clocks;  // Where the host sends them only now.
  };

  void raise(Signal signal);
  // Only the first hit counts.
  void hit_ponder(const std::optional<BySide<GameClock>>& clocks = std::nullopt);

  // The raised signals, one bit each.
  unsigned raised() const { return raised_.load(std::memory_order_acquire); }
  // Valid once kPonderHit is raised.
  const PonderHit& ponder_hit() const { return ponder_hit_; }

 private:
  std::atomic<unsigned> raised_ = 0;
  PonderHit ponder_hit_;
};

}  // namespace sanban
