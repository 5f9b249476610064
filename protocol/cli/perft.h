#pragma once

#include <cstdint>

#include <fmt/core.h>

#include "common/board/perft.h"
#include "common/platform/console.h"

namespace sanban::cli {

// Prints "MOVE: COUNT" for each legal move as soon as it is known, and then "Nodes searched: TOTAL".
template <Game Position, class Name>
void print_perft(const Position& position, int depth, Name name_of) {
  if (depth == 0) return write_output("Nodes searched: 1\n");
  std::uint64_t total = 0;
  for (const auto move : position.legal_moves()) {
    const std::uint64_t nodes = perft(position.after(move), depth - 1);
    write_output(fmt::format("{}: {}\n", name_of(move), nodes));
    total += nodes;
  }
  write_output(fmt::format("Nodes searched: {}\n", total));
}

}  // namespace sanban::cli
