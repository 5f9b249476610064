#pragma once

#include <optional>

#include "common/search/limits.h"
#include "engines/othello/search/handicap.h"
#include "engines/othello/search/searcher.h"

namespace sanban::othello::inline SANBAN_ISA {

// How far the engine looks where neither an option nor a clock limits it.
inline constexpr int kDefaultDepth = 10;

// Speaks GTP on standard input and output until it ends. `limits` hold for every move, beside any clock.
void run_gtp(const Limits& limits, SearchResources resources, std::optional<Handicap> handicap = std::nullopt);

}  // namespace sanban::othello::inline SANBAN_ISA
