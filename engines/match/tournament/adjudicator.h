#pragma once

#include "engines/match/referees/referee.h"

namespace sanban::match {

// Ends a game early on the engines' own scores, or at the move limit.
class Adjudicator {
 public:
  explicit Adjudicator(const Adjudication& rules) : rules_(rules) {}

  // Called after each move. `move_count` includes it.
  std::optional<Outcome> judge(Side mover, const std::optional<Opinion>& opinion, int move_count);

 private:
  Adjudication rules_;
  // How many of each side's latest moves in a row had such a score.
  BySide<int> losing_{};
  BySide<int> winning_{};
  BySide<int> level_{};
};

}  // namespace sanban::match
