// Principal variation search. Scores are fail-soft.

#include <algorithm>

#include "engines/shogi/search/see.h"
#include "engines/shogi/search/worker.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

constexpr int kWholePly = 256;
// Deeper searches teach the correction no more than one of this depth.
constexpr int kMaxLearningDepth = 8;

}  // namespace

Score Worker::search_root_move(Move move, int depth, Score alpha, Score beta) {
  root_depth_ = depth;
  const Child child(*this, 0, move, kSurpriseOfTableMove);
  return -search(1, depth - 1, -beta, -alpha, NodeType::kPv);
}

bool Worker::root_move_beats(RankedMove ranked, int depth, Score alpha) {
  const Child child(*this, 0, ranked.move, ranked.surprise);
  return scout(0, depth, alpha, NodeType::kPv, ranked.surprise) > alpha;
}

Score Worker::search(int ply, int depth, Score alpha, Score beta, NodeType type) {
  if (depth <= 0) return quiesce(ply, alpha, beta, /*tries_checks=*/depth == 0);
  if (stopped_) return 0;
  if (const auto score = score_by_rule(ply)) return *score;
  // No mate from here can beat a shorter one that is already known.
  if (alpha >= kMateScore - ply - 1) return alpha;
  if (beta <= ply - kMateScore) return beta;

  NodeInfo info{probe(ply)};
  if (type != NodeType::kPv && info.entry.depth >= depth && info.entry.settles(alpha, beta)) return info.entry.score;
  // A position with a mate in one never gets into the table.
  if (info.entry.static_score == kNoScore) {
    if (const auto score = immediate_win(ply)) return *score;
  }
  evaluate(ply, info);
  if (type != NodeType::kPv && !position_at(ply).in_check() && !is_decisive(beta)) {
    if (const auto score = prune_node(ply, depth, beta, info)) return *score;
  }
  // Internal iterative reduction: earlier iterations found nothing here, so the node probably matters little.
  if (!info.entry.move && type != NodeType::kAll && depth >= parameters_.internal_reduction_depth) --depth;
  return search_moves(ply, depth, alpha, beta, type, info);
}

// Looks for a cheap reason to believe that the score is at least `beta`.
std::optional<Score> Worker::prune_node(int ply, int depth, Score beta, const NodeInfo& info) {
  const TtEntry& entry = info.entry;
  const Score static_score = nodes_by_ply_[ply].static_score;
  const bool table_knows_better = entry.settles(static_score, static_score) && !is_decisive(entry.score);
  const Score estimate = table_knows_better ? entry.score : static_score;

  // Reverse futility pruning: the lead is more than the opponent is likely to win back in the plies that are left.
  const Score cautious = estimate - parameters_.reverse_futility_margin - parameters_.reverse_futility_per_ply * depth;
  if (cautious >= beta) {
    if (entry.bound == Bound::kNone) store(ply, 0, 0, Bound::kNone, Move::none(), info);
    return cautious;
  }

  // Null move pruning: if passing still fails high, a real move would too. Shogi has next to no zugzwang.
  if (estimate >= beta + parameters_.null_move_margin && depth >= 3 && nodes_by_ply_[ply].recent.last) {
    const int plies = (parameters_.null_move_reduction + parameters_.null_move_reduction_per_ply * depth +
                       kWholePly * (estimate - beta) / parameters_.null_move_lead_per_ply) /
                      kWholePly;
    const Child child(*this, ply, Move::none(), kSurpriseOfPass);
    const Score score = -search(ply + 1, std::max(depth - plies, 0), -beta, 1 - beta, NodeType::kAll);
    if (stopped_) return 0;
    if (score >= beta) return is_decisive(score) ? beta : score;
  }
  return std::nullopt;
}

// At depth 0 it searches the evasions of the quiescence search.
Score Worker::search_moves(int ply, int depth, Score alpha, Score beta, NodeType type, const NodeInfo& info) {
  const Position& position = position_at(ply);
  const NodeContext context = context_at(ply, depth, alpha, info.entry);
  const int surprise_limit = parameters_.surprise_limit + parameters_.surprise_limit_per_ply * depth;
  // A lower alpha would let more moves in, so after pruning the bound must not claim too much.
  const Score pruned_score = context.deficit > 0 && !is_decisive(alpha) ? alpha - context.deficit / 2 : -kInfinity;

  Score best = -kInfinity;
  Move best_move = Move::none();
  MovePicker picker(position, info.entry.move, kWinningExchange, nodes_by_ply_[ply].moves);
  // Futility pruning: far below alpha the policy would prune nearly all quiet moves, and asking it takes time.
  if (type != NodeType::kPv && !position.in_check() && !is_decisive(alpha) &&
      context.deficit > parameters_.futility_margin + parameters_.futility_per_ply * depth) {
    picker.skip_quiet_moves();
    best = pruned_score;
  }
  while (const Move move = picker.next(policy_, context)) {
    // The moves that are left are too unlikely for this depth. A side that is being mated tries them all.
    if (picker.surprise() > surprise_limit && best >= -kMaxEvaluation) {
      best = std::max(best, pruned_score);
      if (picker.is_past_captures()) break;
      continue;
    }

    const Child child(*this, ply, move, picker.surprise());
    const int move_depth = depth > 0 && is_good_check(ply, move, picker.surprise()) ? depth + 1 : depth;
    const bool is_first_of_pv = type == NodeType::kPv && best == -kInfinity;
    Score score = is_first_of_pv ? kInfinity : scout(ply, move_depth, alpha, type, picker.surprise());
    if (type == NodeType::kPv && score > alpha) score = -search(ply + 1, move_depth - 1, -beta, -alpha, NodeType::kPv);
    if (stopped_) return 0;
    learn_from_move(ply, move, picker, context, score > alpha);

    best = std::max(best, score);
    if (score <= alpha) continue;
    alpha = score;
    best_move = move;
    if (type == NodeType::kPv) extend_best_line(ply, move);
    if (score >= beta) break;
  }
  if (best == -kInfinity) return ply - kMateScore;

  const Bound bound = !best_move ? Bound::kUpper : best >= beta ? Bound::kLower : Bound::kExact;
  // The net is not meant to foresee captures.
  if (!position.in_check() && !(best_move && position.at(best_move.to())))
    learn_from_node(ply, depth, best, bound, info);
  store(ply, depth, best, bound, best_move, info);
  return best;
}

// Check extension: a check forces the reply, so the pair of moves costs one ply. `move` has just been made.
bool Worker::is_good_check(int ply, Move move, int surprise) const {
  return position_at(ply + 1).in_check() && ply < 2 * root_depth_ && surprise <= parameters_.check_extension_surprise &&
         see_ge(position_at(ply), move, 0);
}

// `move` is the picker's latest, and has just been searched.
void Worker::learn_from_move(int ply, Move move, const MovePicker& picker, const NodeContext& context,
                             bool beat_alpha) {
  const Position& position = position_at(ply);
  const int move_class = class_of(position, move);
  const Score after = nodes_by_ply_[ply + 1].static_score;
  if (after != kNoScore && !position.in_check() && !position_at(ply + 1).in_check() && !position.at(move.to()))
    context.history.record_gain(move, move_class, -after - nodes_by_ply_[ply].static_score);

  PolicyObserver* const observer = task_->options.observer;
  if (observer != nullptr && picker.surprise() != kSurpriseOfTableMove && observer->wants_move_at(context.depth))
    observer->observe(picker.features_of(move, context), beat_alpha);

  // Gradient descent: a success that the policy expected teaches nothing.
  const int error = (beat_alpha ? kCertain : 0) - probability_of(picker.surprise());
  if (!picker.is_past_captures() || error == 0) return;
  const int rate = std::min(parameters_.history_rate + parameters_.history_rate_per_ply * context.depth, 256);
  context.history.shift_bias(move, move_class, error * rate * (MoveHistory::kMaxBias / kCertain) / 256);
}

void Worker::learn_from_node(int ply, int depth, Score score, Bound bound, const NodeInfo& info) {
  const Score error = score - nodes_by_ply_[ply].static_score;
  if (bound == (error > 0 ? Bound::kUpper : Bound::kLower)) return;
  const Score max_error = parameters_.correction_max_error;
  correction_.learn(info.features, std::clamp(error, -max_error, max_error),
                    parameters_.correction_rate * std::min(depth, kMaxLearningDepth));
}

// Asks with a null window whether the move just made at `ply` beats `alpha`.
Score Worker::scout(int ply, int depth, Score alpha, NodeType parent, int surprise) {
  // An unlikely move gets a shallower search first, and the full one only if that speaks for it.
  if (const int plies = std::min(reduction(surprise, parent), depth - 2); plies > 0) {
    const Score score = -search(ply + 1, depth - 1 - plies, -alpha - 1, -alpha, NodeType::kCut);
    if (score <= alpha) return score;
  }
  return -search(ply + 1, depth - 1, -alpha - 1, -alpha, parent == NodeType::kCut ? NodeType::kAll : NodeType::kCut);
}

// A move costs depth in proportion to its surprise, as in realization probability search.
int Worker::reduction(int surprise, NodeType type) const {
  if (surprise <= parameters_.reduction_start) return 0;
  int amount = (surprise - parameters_.reduction_start) * parameters_.reduction_slope / kBit;
  if (type == NodeType::kPv) amount -= parameters_.pv_reduction_relief;
  return (amount + kWholePly / 2) / kWholePly;
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
