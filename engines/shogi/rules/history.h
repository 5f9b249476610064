#pragma once

#include <cstdint>
#include <vector>

#include "engines/shogi/rules/position.h"

namespace sanban::shogi::inline SANBAN_ISA {

// What a repetition means for the side to move. Whoever gave check on every move of it loses.
enum class Repetition : std::uint8_t { kNone, kDraw, kWin, kLoss };

// What the repetition rule must remember of the positions of a game.
class History {
 public:
  // The rule ends a game at the fourth occurrence of a position.
  static constexpr int kOccurrencesToEnd = 4;

  void push(const Position& position) { entries_.push_back({position.key(), position.in_check(), false}); }
  // For a position that a search reached by passing, which repeats nothing before it.
  void push_after_pass(const Position& position) { entries_.push_back({position.key(), false, true}); }
  void pop() { entries_.pop_back(); }

  // Whether the latest position has now occurred `occurrences` times, looking back at most `plies`.
  Repetition repetition(int occurrences = kOccurrencesToEnd, int plies = INT32_MAX) const;

 private:
  struct Entry {
    std::uint64_t key;
    bool in_check;
    bool follows_pass;
  };

  std::vector<Entry> entries_;
};

}  // namespace sanban::shogi::inline SANBAN_ISA
