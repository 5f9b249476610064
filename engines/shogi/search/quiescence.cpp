// Quiescence search: only forcing moves are played out, and the side to move may stand pat unless it is in check.

#include <algorithm>

#include "engines/shogi/mate/checks.h"
#include "engines/shogi/search/see.h"
#include "engines/shogi/search/worker.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// The checks that capture nothing and lose nothing.
Moves safe_quiet_checks(const Position& position) {
  Moves checks;
  if (position.king(opponent(position.mover()))) generate_checks(position, checks);
  checks.set_end(std::remove_if(checks.begin(), checks.end(), [&](Move move) {
    return position.at(move.to()) || declines_free_promotion(position, move) || !see_ge(position, move, 0);
  }));
  return checks;
}

}  // namespace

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

  if (position.in_check()) return search_moves(ply, 0, alpha, beta, is_pv ? NodeType::kPv : NodeType::kCut, info);

  const Score static_score = nodes_by_ply_[ply].static_score;
  const Score first_alpha = alpha;
  Score best = static_score;
  Move best_move = Move::none();
  alpha = std::max(alpha, best);
  const auto goes_on = [&] { return best < beta && !stopped_; };
  const auto try_move = [&](Move move) {
    if (overlooks(ply, move)) return;
    const Child child(*this, ply, move, /*surprise=*/0);
    const Score score = -quiesce(ply + 1, -beta, -alpha, /*tries_checks=*/false);
    best = std::max(best, score);
    if (score <= alpha) return;
    alpha = score;
    best_move = move;
    if (is_pv) extend_best_line(ply, move);
  };

  MovePicker picker(position, Move::none(), /*threshold=*/0, nodes_by_ply_[ply].moves);
  while (goes_on()) {
    const Move move = picker.next_capture();
    if (!move) break;
    // Delta pruning: even if nothing is taken back, this capture and the smaller ones after it fall short.
    const Score hope = static_score + material_gain(position, move) + parameters_.delta_margin;
    if (hope <= alpha) {
      best = std::max(best, std::min(hope, kMaxEvaluation));
      break;
    }
    try_move(move);
  }
  if (tries_checks && goes_on() && static_score + parameters_.quiet_check_margin > alpha) {
    for (const Move move : safe_quiet_checks(position)) {
      if (goes_on()) try_move(move);
    }
  }
  if (stopped_) return 0;
  store(ply, 0, best,
        best >= beta         ? Bound::kLower
        : best > first_alpha ? Bound::kExact
                             : Bound::kUpper,
        best_move, info);
  return best;
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
