#pragma once

#include "common/platform/isa.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {

// The solver's numbers. They change how long a solve takes, and never its result. A lead is the evaluation less the
// threshold, in discs. Nine nodes in ten have one beyond 20 either way, so most of them serve lopsided positions.
struct Params {
  // Each technique pays from this many empty squares up.
  int min_stability_empties = 4;
  int min_sort_empties = 5;
  int min_cache_empties = 6;
  int min_long_term_empties = 9;
  int min_table_empties = 12;
  int min_split_empties = 14;
  int min_probcut_empties = 15;

  // Stable discs are counted only where all the opponent's discs would give a cutoff with this much to spare.
  int stability_margin_per_empty = 2;

  // The weights of move ordering.
  int reply_cost = 92;
  int edge_reply_cost = 54;  // These three come on top of that.
  int corner_reply_cost = 72;
  int isolated_reply_cost = 52;  // On a square with no empty neighbour.
  int frontier_cost = 14;        // Of each of our discs next to an empty square.
  int corner_value = 32;
  int edge_value = 12;
  int x_square_cost = 16;
  int parity_value = 20;
  int reserved_move_value = 46;
  int anchored_disc_value = 32;
  int evaluation_weight = 38;
  // Between these leads a move may or may not fail high, so a disc counts for this much more.
  int min_close_lead = -8;
  int max_close_lead = 12;
  int close_evaluation_weight = 68;

  // A node this far behind will fail low (an all-node), so its moves need no order. Larger nodes need more margin.
  int all_node_lead = -10;
  int all_node_lead_per_empty = -2;

  // The effort on ordering goes by a node's size: its empty squares, less one for this much lead.
  int lead_per_empty = 8;
  int min_evaluation_size = 10;
  int min_eval_search_size = 18;
  int size_per_ply = 2;
  int max_ordering_depth = 8;
  // A move is evaluated only if the cheaper weights put it within this much of the best.
  int slack = 400;
  int slack_per_size = 100;
  int slack_per_lead = 5;

  int guess_lead = 12;  // The search for a first guess ends this many empty squares short of the end.

  // The shallow search of ProbCut grows by two plies for this many empty squares beyond the first few.
  int probcut_base_empties = 4;
  int probcut_empties_per_two_plies = 6;
  int probcut_deviation = 420;  // Its standard deviation, in hundredths of a disc.
};

inline constexpr Params kParams;

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
