#include "engines/match/tournament/adjudicator.h"

#include <algorithm>
#include <cmath>

namespace sanban::match {

std::optional<Outcome> Adjudicator::judge(Side mover, const std::optional<Opinion>& opinion, int move_count) {
  const auto extend = [mover](BySide<int>& streaks, bool holds) { streaks[mover] = holds ? streaks[mover] + 1 : 0; };
  if (const std::optional<ResignRule>& rule = rules_.resign) {
    extend(losing_, opinion && opinion->score <= -rule->score);
    extend(winning_, opinion && opinion->score >= rule->score);
    for (const Side loser : kSides) {
      if (losing_[loser] >= rule->move_count && (!rule->two_sided || winning_[opponent(loser)] >= rule->move_count)) {
        return Outcome{opponent(loser), Reason::kAdjudication};
      }
    }
  }
  if (const std::optional<DrawRule>& rule = rules_.draw) {
    extend(level_, opinion && std::abs(opinion->score) <= rule->score);
    if (move_count >= rule->from_move && std::ranges::min(level_) >= rule->move_count) {
      return Outcome{std::nullopt, Reason::kAdjudication};
    }
  }
  if (rules_.max_moves && move_count >= *rules_.max_moves) return Outcome{std::nullopt, Reason::kMoveLimit};
  return std::nullopt;
}

}  // namespace sanban::match
