// Quiescence search: only forcing moves are played out, and the side to move may stand pat unless it is in check.

#include <algorithm>

#include "engines/shogi/search/worker.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// Quiet checks are tried only at its first ply, or drops would keep it from ending.
Score Worker::quiesce(int ply, Score alpha, Score beta, bool tries_checks) {
  if (stopped_) return 0;
  if (const auto score = score_by_rule(ply)) return *score;
  const Position& position = position_at(ply);
  const bool is_pv = beta - alpha > 1;

  NodeInfo info{probe(ply)};
  if (!is_pv && info.entry.settles(alpha, beta)) return info.entry.score;
  if (info.entry.static_score == kNoScore) {
    if (const auto score = immediate_win(ply)) return *score;
  }
  evaluate(ply, info);

  const NodeType type = is_pv ? NodeType::kPv : NodeType::kCut;
  if (position.in_check()) return search_moves(ply, beta, context_at(ply, 0, alpha, type, info), info);

  const Score stand_pat = estimate(ply, info.entry);
  if (stand_pat >= beta) {
    store(ply, 0, stand_pat, Bound::kLower, Move::none(), info);
    return stand_pat;
  }

  const Score first_alpha = alpha;
  alpha = std::max(alpha, stand_pat);
  const NodeContext context = context_at(ply, 0, alpha, type, info);
  MovePicker picker(position, context, policy_, move_history_, Move::none(), nodes_by_ply_[ply].moves);
  const auto next_move = [&] {
    const Move capture = picker.next_capture(parameters_.quiescence_limit);
    const bool wants_check = !capture && tries_checks && context.deficit < parameters_.quiet_check_margin;
    return wants_check ? picker.next_check(parameters_.quiet_check_limit) : capture;
  };

  Score best = std::max(stand_pat, score_of_pruned_moves(context));
  Move best_move = Move::none();
  while (const Move move = next_move()) {
    if (overlooks(ply, move)) continue;
    const std::optional<FeatureList> trial = trial_of(picker, 0);
    const Child child(*this, ply, move, picker.surprise());
    const Score score = -quiesce(ply + 1, -beta, -alpha, /*tries_checks=*/false);
    if (stopped_) return 0;
    picker.learn(score > alpha, parameters_.history_rate);
    report(trial, score > alpha);

    best = std::max(best, score);
    if (score <= alpha) continue;
    alpha = score;
    best_move = move;
    if (is_pv) extend_best_line(ply, move);
    if (score >= beta) break;
  }
  const Bound bound = best >= beta ? Bound::kLower : best > first_alpha ? Bound::kExact : Bound::kUpper;
  store(ply, 0, best, bound, best_move, info);
  return best;
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
