#pragma once

#include <cstdint>

#include "engines/shogi/eval/score.h"

namespace sanban::shogi::inline SANBAN_ISA {

// The search's tunable numbers. Depths are in plies.
struct SearchParameters {
  // The first iteration ignores a stop for this long, so that even the hastiest answer has been looked at.
  std::uint64_t least_nodes = 4000;
  // A game's repetitions are short, and every node looks for one.
  int repetition_plies = 32;

  int futility_depth = 6;
  Score futility_per_ply = 150;

  int null_move_depth = 3;
  int null_move_reduction = 3;
  int null_move_plies_per_extra_reduction = 4;

  int pruning_depth = 6;
  int quiet_moves_at_depth_zero = 8;
  int quiet_moves_per_depth_squared = 3;
  Score exchange_loss_per_ply = 150;

  int reduction_depth = 3;
  int unreduced_moves = 3;
  int history_bonus_per_ply = 150;
  int most_history_bonus = 1500;

  Score quiescence_margin = 200;
  // Captures feed the hands, so past this depth quiescence only recaptures.
  int quiescence_free_plies = 4;
};

inline constexpr SearchParameters kParameters;

}  // namespace sanban::shogi::inline SANBAN_ISA
