#pragma once

#include "common/platform/isa.h"

namespace sanban::puyo::inline SANBAN_ISA {

// The tunable numbers of the `beam` strategy.
struct BeamParameters {
  int depth = 12;
  int moves_beyond_full = 2;  // A line is followed this far past the move that would fill the field.
  int futures = 6;            // As long as that leaves each a useful width.
  int late_futures = 12;      // Near the end luck matters more, and lines are shorter.
  int most_futures = 48;
  int least_width = 8;
  int most_width = 500;
  int nodes_per_millisecond = 1600;  // Only a guess to choose the width by. The clock ends the search.
  int bag_size = 16;

  // In the units of Promise, which has learned nothing about time or garbage.
  int cost_per_100_frames = 50;
  int cost_per_100_frames_in_versus = 300;
  int garbage_cost = 120;
  int row14_cost = 100;
  int all_clear_worth = 2500;

  int most_steps_to_go_on = 5;  // A longer chain ends its line.
  // What is left of a chain's value for each pair that it has to guess, and for each fall of garbage before it.
  int permille_lost_per_guess = 10;
  int trust_after_rows = 85;
  int trust_after_odd_garbage = 75;

  int roomy_below = 56;  // Puyos.
  int leader_percent = 50;
  // A certain chain is fired once it has this share of what the guessed futures promise, or enough points.
  int fire_percent = 92;
  int fire_percent_under_attack = 70;
  int enough_points = 140'000;
  int enough_points_in_versus = 90'000;

  int harassing_points = 800;
  int harassing_cost = 1200;  // The most promise to give up for that many points.
  int kill_margin = 12;       // Garbage.
};

inline constexpr BeamParameters kParameters;

}  // namespace sanban::puyo::inline SANBAN_ISA
