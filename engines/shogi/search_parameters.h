#pragma once

#include <array>
#include <string_view>

namespace sanban::shogi {

// The numbers of the alpha-beta search. Margins are scores. Surprise is -log2 of a move's odds, and it and reductions
// are in 256ths of a bit and of a ply.
struct SearchParameters {
  int aspiration_window = 65;
  int time_swing = 80;  // In percent: how far a hard or easy choice changes its share of a clock.

  int reduction_start = 1120;  // Surprise up to this costs no depth,
  int reduction_slope = 168;   // and each further bit this much.
  int pv_reduction_relief = 130;
  int surprise_limit = 1450;  // A move with more surprise is pruned.
  int surprise_limit_per_ply = 290;
  int check_extension_surprise = 650;
  int internal_reduction_depth = 3;  // From here on, a node without a move from the table gets a ply less.

  int futility_margin = 160;
  int futility_per_ply = 85;
  int reverse_futility_margin = 60;
  int reverse_futility_per_ply = 58;
  int null_move_margin = 30;
  int null_move_reduction = 930;
  int null_move_reduction_per_ply = 76;
  int null_move_lead_per_ply = 350;  // Each so much above beta reduces it by a further ply.

  int delta_margin = 290;
  int quiet_check_margin = 600;  // Below alpha by more, quiescence tries no quiet check.

  int history_rate = 40;  // In 256ths of the range, where the policy was wholly wrong.
  int history_rate_per_ply = 7;
  int correction_rate = 18;  // In 1024ths of the error, for each ply of depth.
  int correction_max_error = 140;
};

// What `sanban-shogi --tunable` offers as USI options.
struct Tunable {
  std::string_view name;
  int SearchParameters::* field;
  int min;
  int max;
};

inline constexpr auto kTunables = std::to_array<Tunable>({
    {"aspiration_window", &SearchParameters::aspiration_window, 20, 300},
    {"time_swing", &SearchParameters::time_swing, 0, 110},
    {"reduction_start", &SearchParameters::reduction_start, 0, 2400},
    {"reduction_slope", &SearchParameters::reduction_slope, 0, 400},
    {"pv_reduction_relief", &SearchParameters::pv_reduction_relief, 0, 640},
    {"surprise_limit", &SearchParameters::surprise_limit, 500, 2500},
    {"surprise_limit_per_ply", &SearchParameters::surprise_limit_per_ply, 100, 600},
    {"check_extension_surprise", &SearchParameters::check_extension_surprise, -600, 2400},
    {"internal_reduction_depth", &SearchParameters::internal_reduction_depth, 2, 12},
    {"futility_margin", &SearchParameters::futility_margin, 0, 800},
    {"futility_per_ply", &SearchParameters::futility_per_ply, 0, 300},
    {"reverse_futility_margin", &SearchParameters::reverse_futility_margin, 0, 300},
    {"reverse_futility_per_ply", &SearchParameters::reverse_futility_per_ply, 30, 260},
    {"null_move_margin", &SearchParameters::null_move_margin, -100, 300},
    {"null_move_reduction", &SearchParameters::null_move_reduction, 400, 1500},
    {"null_move_reduction_per_ply", &SearchParameters::null_move_reduction_per_ply, 0, 140},
    {"null_move_lead_per_ply", &SearchParameters::null_move_lead_per_ply, 120, 900},
    {"delta_margin", &SearchParameters::delta_margin, 0, 800},
    {"quiet_check_margin", &SearchParameters::quiet_check_margin, 0, 1500},
    {"history_rate", &SearchParameters::history_rate, 0, 150},
    {"history_rate_per_ply", &SearchParameters::history_rate_per_ply, 0, 30},
    {"correction_rate", &SearchParameters::correction_rate, 0, 64},
    {"correction_max_error", &SearchParameters::correction_max_error, 20, 500},
});

}  // namespace sanban::shogi
