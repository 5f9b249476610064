#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace sanban {

using Milliseconds = std::chrono::milliseconds;

// The longest time that a host may name. Thirty years are beyond any game, and far from overflow even in nanoseconds.
inline constexpr Milliseconds kMaxTime{1'000'000'000'000};

// One player's clock at the start of a turn.
struct GameClock {
  Milliseconds remaining{};  // May be negative, where the increment makes up for it.
  Milliseconds increment{};  // Usable on this move already.
  Milliseconds byoyomi{};    // Granted for each move once `remaining` is spent, and never saved.
};

// What ends a search. With nothing set it runs until it is stopped.
struct Limits {
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;
  std::optional<Milliseconds> movetime;
  std::optional<GameClock> clock;
  int moves_to_go = 40;       // The own moves that `clock.remaining` should last for.
  Milliseconds overhead{30};  // Kept back from the clock, for the answer to reach the host.
  bool infinite = false;      // The answer is held back until the search is stopped.
  bool ponder = false;        // The limits start to count at a ponder hit.

  bool fixed() const { return depth || nodes || movetime; }
};

struct TimeBudget {
  Milliseconds soft;       // No new iteration starts after this.
  Milliseconds hard;       // The search is abandoned here.
  Milliseconds savable{};  // The part of `soft` that is kept for later moves if it goes unused.
};

// Empty where time does not limit the search.
std::optional<TimeBudget> time_budget(const Limits& limits);

}  // namespace sanban
