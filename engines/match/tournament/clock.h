#pragma once

#include <algorithm>

#include "common/board/side.h"
#include "engines/match/settings.h"

namespace sanban::match {

// How long the next move may take. The increment counts for that move already, as in USI.
inline Milliseconds time_allowed(const EngineSettings& engine, const std::optional<GameClock>& clock) {
  if (!clock && !engine.limits.movetime) return engine.timeout;
  const Milliseconds on_clock = clock ? clock->remaining + clock->increment + clock->byoyomi : Milliseconds::max();
  return std::min(on_clock, engine.limits.movetime.value_or(Milliseconds::max())) + engine.margin;
}

// A byoyomi covers what the main time does not. Without one the clock runs into debt, so that the margin is granted
// once, and not anew for every move.
inline void charge(GameClock& clock, Milliseconds used) {
  clock.remaining += clock.increment - used;
  if (clock.byoyomi.count() > 0) clock.remaining = std::max(clock.remaining, Milliseconds(0));
}

// Few engines expect a negative time.
inline BySide<std::optional<GameClock>> as_shown(BySide<std::optional<GameClock>> clocks) {
  for (std::optional<GameClock>& clock : clocks) {
    if (clock) clock->remaining = std::max(clock->remaining, Milliseconds(0));
  }
  return clocks;
}

}  // namespace sanban::match
