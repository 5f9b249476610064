#pragma once

#include <array>
#include <string_view>

namespace sanban::shogi {

// The numbers of the alpha-beta search. Margins are scores. Surprise is -log2 of a move's odds, and it and reductions
// are in 256ths of a bit and of a ply.
struct SearchParameters {
  int aspiration_window = 80;
  int time_swing = 80;  // In percent: how far a hard or easy choice changes its share of a clock.

  int reduction_start = 1200;  // Surprise up to this costs no depth,
  int reduction_slope = 140;   // and each further bit this much.
  int pv_reduction_relief = 130;
  int check_reduction_relief = 170;  // For checks and evasions.
  int surprise_limit = 1320;         // A move with more surprise is pruned.
  int surprise_limit_per_ply = 235;
  int cut_node_strictness = 180;  // It lowers that limit where a cutoff is expected.
  int capture_limit = 1380;       // A capture with more takes its place among the quiet moves.
  int futility_margin = 240;
  int futility_per_ply = 170;

  int lead_limit = 1160;  // Where failing low would be a greater surprise, a node is pruned.
  int lead_limit_per_ply = 195;
  int lead_trust = 75;  // In percent: how much of its lead such a node claims.
  int null_move_surprise = 400;
  int null_move_reduction = 1030;
  int null_move_reduction_per_ply = 64;
  int null_move_reduction_per_bit = 40;

  int check_extension_surprise = 560;
  int internal_reduction_depth = 3;  // From here on, a node without a move from the table gets a ply less.
  int singular_depth = 6;
  int singular_margin = 25;
  int singular_margin_per_ply = 8;

  int quiescence_limit = 1400;  // Of surprise.
  int quiet_check_limit = 1200;
  int quiet_check_margin = 600;  // Below alpha by more, quiescence tries no quiet check.

  int history_rate = 15;  // In 256ths of the range, where the policy was wholly wrong.
  int history_rate_per_ply = 3;
  int correction_rate = 38;  // In 1024ths of the error.
  int correction_rate_per_ply = 6;
  int correction_block_share = 18;  // In percent of that. Most positions of a search share a block.
  int correction_max_error = 300;

  int surprise_limit_at(int depth) const { return surprise_limit + surprise_limit_per_ply * depth; }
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
    {"check_reduction_relief", &SearchParameters::check_reduction_relief, 0, 640},
    {"surprise_limit", &SearchParameters::surprise_limit, 500, 2500},
    {"surprise_limit_per_ply", &SearchParameters::surprise_limit_per_ply, 100, 600},
    {"cut_node_strictness", &SearchParameters::cut_node_strictness, 0, 600},
    {"capture_limit", &SearchParameters::capture_limit, 0, 2400},
    {"futility_margin", &SearchParameters::futility_margin, 0, 800},
    {"futility_per_ply", &SearchParameters::futility_per_ply, 0, 300},
    {"lead_limit", &SearchParameters::lead_limit, 300, 1800},
    {"lead_limit_per_ply", &SearchParameters::lead_limit_per_ply, 50, 400},
    {"lead_trust", &SearchParameters::lead_trust, 0, 100},
    {"null_move_surprise", &SearchParameters::null_move_surprise, -200, 1200},
    {"null_move_reduction", &SearchParameters::null_move_reduction, 400, 1500},
    {"null_move_reduction_per_ply", &SearchParameters::null_move_reduction_per_ply, 0, 140},
    {"null_move_reduction_per_bit", &SearchParameters::null_move_reduction_per_bit, 0, 140},
    {"check_extension_surprise", &SearchParameters::check_extension_surprise, -1000, 2400},
    {"internal_reduction_depth", &SearchParameters::internal_reduction_depth, 2, 12},
    {"singular_depth", &SearchParameters::singular_depth, 3, 100},
    {"singular_margin", &SearchParameters::singular_margin, 0, 150},
    {"singular_margin_per_ply", &SearchParameters::singular_margin_per_ply, 0, 20},
    {"quiescence_limit", &SearchParameters::quiescence_limit, 400, 2000},
    {"quiet_check_limit", &SearchParameters::quiet_check_limit, 0, 2000},
    {"quiet_check_margin", &SearchParameters::quiet_check_margin, 0, 1500},
    {"history_rate", &SearchParameters::history_rate, 0, 150},
    {"history_rate_per_ply", &SearchParameters::history_rate_per_ply, 0, 30},
    {"correction_rate", &SearchParameters::correction_rate, 0, 150},
    {"correction_rate_per_ply", &SearchParameters::correction_rate_per_ply, 0, 30},
    {"correction_block_share", &SearchParameters::correction_block_share, 0, 100},
    {"correction_max_error", &SearchParameters::correction_max_error, 20, 800},
});

}  // namespace sanban::shogi
