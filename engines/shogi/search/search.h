#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "common/search/control.h"
#include "common/search/transposition_table.h"
#include "engines/shogi/eval/score.h"
#include "engines/shogi/rules/game_line.h"

namespace sanban::shogi::inline SANBAN_ISA {

enum class Bound : std::uint8_t { kUpper, kLower, kExact };

struct SearchEntry {
  Move move;
  std::int16_t score;  // A mate counts its plies from this position, not from the root.
  std::int16_t evaluation;
  std::uint8_t depth;
  Bound bound;

  int worth() const { return depth; }
};

using SearchTable = TranspositionTable<SearchEntry>;

struct SearchResult {
  int depth = 0;
  int selective_depth = 0;
  Score score = 0;
  std::uint64_t nodes = 0;
  std::vector<Move> line;  // Empty only where there is no legal move.
};

using OnProgress = std::function<void(const SearchResult&)>;

// Deepens an alpha-beta search until `control` ends it, and reports each iteration. `root_moves`, unless empty, are
// the legal moves to choose from.
SearchResult search(const GameLine& game, SearchTable& table, SearchControl& control, const OnProgress& report = {},
                    std::span<const Move> root_moves = {});

}  // namespace sanban::shogi::inline SANBAN_ISA
