#pragma once

#include "common/platform/isa.h"

namespace sanban::othello::inline SANBAN_ISA::endgame {

// The solver's numbers. They change how long a proof takes, and never its result.
struct Tuning {
  // Each technique pays from this many empty squares up.
  int sort_from = 6;
  int stability_from = 5;
  int table_from = 10;
  int child_table_from = 11;
  int evaluate_from = 10;
  int look_ahead_from = 15;
  int empties_per_ply = 3;
  int prune_from = 12;
  int fork_from = 13;
  int select_from = 19;

  int stability_margin = 12;
  int stability_base = 0;

  // What makes a move promising. One reply less is the unit.
  int per_reply = 64;
  int per_corner_reply = 64;
  int for_corner = 48;
  int for_edge = 12;
  int for_x_square = -12;
  int cache_bits = 12;
  int for_parity = 32;
  int per_future_reply = 12;
  int per_disc = 32;
  int sure_margin = 20;
  int hopeless_margin = 10;
  int sigma = 500;
};

inline constexpr Tuning kTuning;

}  // namespace sanban::othello::inline SANBAN_ISA::endgame
