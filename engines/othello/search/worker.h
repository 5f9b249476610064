#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "common/search/control.h"
#include "common/search/transposition_table.h"
#include "engines/othello/rules/discs.h"

namespace sanban::othello::inline SANBAN_ISA {

// A best move and its score for the side to move.
struct Choice {
  Move move = Move::pass();
  int score = 0;
};

// What is known of a position's score at one depth.
struct Bounds {
  std::int16_t lower;
  std::int16_t upper;
  std::uint8_t depth;
  Move move;
  // More bits than the table's key has, because a false hit would spoil a score that we call exact.
  std::uint16_t check;

  int worth() const { return depth; }

  // Adds the fail-soft result of a search with the window (alpha, beta).
  void narrow(Choice result, int alpha, int beta) {
    if (result.score < beta) upper = static_cast<std::int16_t>(result.score);
    if (result.score > alpha) lower = static_cast<std::int16_t>(result.score);
    if (result.score > alpha || move.is_pass()) move = result.move;
  }
};

class BoundsTable : public TranspositionTable<Bounds> {
 public:
  using TranspositionTable::TranspositionTable;

  // From another depth only the move is kept. So a score depends on nothing but the position and the depth, whatever
  // was searched before and however many threads there are.
  Bounds look_up(const Discs& discs, std::uint64_t key, int depth) const {
    const auto check = static_cast<std::uint16_t>((discs.own.bits() * 0x9E3779B97F4A7C15 + discs.other.bits()) >> 40);
    const std::optional<Bounds> found = find(key);
    const bool hit = found && found->check == check;
    if (hit && found->depth == depth) return *found;
    return {-INT16_MAX, INT16_MAX, static_cast<std::uint8_t>(depth), hit ? found->move : Move::pass(), check};
  }
};

// What the threads of a search share.
struct SearchMemory {
  explicit SearchMemory(std::size_t megabytes) : midgame(megabytes / 4) {}

  BoundsTable midgame;
  // The keys of positions that some thread is in. Races and collisions here only cost time.
  std::array<std::atomic<std::uint64_t>, 4096> busy{};
  alignas(64) std::atomic<bool> stop = false;
};

// One thread's part in a search.
struct Worker {
  SearchMemory& memory;
  SearchControl* control = nullptr;  // Only one thread watches the limits.
  bool has_company = false;
  std::uint64_t nodes = 0;

  // Once this is true, scores mean nothing and must not be stored.
  bool should_stop() {
    if (control != nullptr && control->should_stop(nodes)) memory.stop.store(true, std::memory_order_relaxed);
    return memory.stop.load(std::memory_order_relaxed);
  }
};

}  // namespace sanban::othello::inline SANBAN_ISA
