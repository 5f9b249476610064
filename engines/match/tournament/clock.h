#pragma once

#include <algorithm>

#include "engines/match/settings/settings.h"

namespace sanban::match {

// How long the next move may take. The increment counts for that move already, as in USI.
inline Milliseconds time_allowed(const EngineSettings& engine, const std::optional<GameClock>& clock) {
  if (!clock && !engine.limits.movetime) return engine.timeout;
  const Milliseconds on_clock = clock ? clock->remaining + clock->increment + clock->byoyomi : Milliseconds::max();
  return std::min(on_clock, engine.limits.movetime.value_or(Milliseconds::max())) + engine.margin;
}

// A byoyomi, or the margin, covers what the main time does not.
inline void charge(GameClock& clock, Milliseconds used) {
  clock.remaining = std::max(clock.remaining + clock.increment - used, Milliseconds(0));
}

}  // namespace sanban::match
