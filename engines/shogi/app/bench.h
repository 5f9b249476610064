#pragma once

#include <cstdint>

#include "common/platform/isa.h"

namespace sanban::shogi::inline SANBAN_ISA {

// Searches a fixed set of positions to `depth`, and returns the nodes.
std::uint64_t search_bench_positions(int depth);

}  // namespace sanban::shogi::inline SANBAN_ISA
