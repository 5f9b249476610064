#pragma once

#include <cstdint>
#include <memory>

#include "engines/shogi/eval/network.h"

namespace sanban::shogi::inline SANBAN_ISA {

// Searches a fixed set of positions to `depth`, and returns the nodes.
std::uint64_t search_bench_positions(int depth, std::shared_ptr<const Network> network);

}  // namespace sanban::shogi::inline SANBAN_ISA
