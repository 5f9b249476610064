#pragma once

namespace sanban::othello {

// The midgame search's numbers, as games against itself have tuned them. Scores are in hundredths of a disc.
struct MidgameParams {
  // ProbCut's margins are in hundredths of a standard deviation.
  int evaluation_margin = 160;
  int evaluation_margin_per_ply = 4;
  int search_margin = 62;
  int shallow_percent = 60;  // Of the depth, for its search.

  int reply_cost = 43;  // In move ordering.
  int reply_cost_per_ply = 6;
  int table_percent = 45;  // How far a child's bound in the table overrules its evaluation.

  int unreduced_moves = 2;
  int aspiration_window = 135;
};

inline constexpr MidgameParams kMidgameParams;

}  // namespace sanban::othello
