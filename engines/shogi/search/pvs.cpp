// Principal variation search. Scores are fail-soft.

#include <algorithm>

#include "engines/shogi/search/lead_features.h"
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
  const NodeContext context = context_at(ply, depth, alpha, type, info);
  if (type != NodeType::kPv && !position_at(ply).in_check() && !is_decisive(beta)) {
    if (const Score score = estimate(ply, info.entry); score >= beta)
      return search_with_lead(ply, score, context, info);
  }
  return search_node(ply, beta, context, info);
}

// For a null window that `estimate` is above. It looks for a cheap reason to believe that.
Score Worker::search_with_lead(int ply, Score estimate, const NodeContext& context, NodeInfo& info) {
  const Score beta = context.alpha + 1;
  const FeatureList features = LeadFeatures::of(position_at(ply), context, estimate - beta);
  const int surprise = surprise_of(policy_, features);
  // Reverse futility pruning: the opponent is too unlikely to win the lead back in the plies that are left.
  if (surprise > parameters_.lead_limit + parameters_.lead_limit_per_ply * context.depth) {
    if (info.entry.bound == Bound::kNone) store(ply, 0, 0, Bound::kNone, Move::none(), info);
    return beta + (estimate - beta) * parameters_.lead_trust / 100;
  }

  const std::optional<Score> passed = try_null_move(ply, context.depth, beta, surprise);
  const Score score = passed ? *passed : search_node(ply, beta, context, info);
  if (observer_ != nullptr && !stopped_ && observer_->wants_trial_at(context.depth))
    observer_->observe(features, score < beta);
  return score;
}

// Null move pruning: if passing still fails high, a real move would too. Shogi has next to no zugzwang. `surprise` is
// that of failing low.
std::optional<Score> Worker::try_null_move(int ply, int depth, Score beta, int surprise) {
  if (surprise < parameters_.null_move_surprise || depth < 3 || !nodes_by_ply_[ply].recent.last) return std::nullopt;
  const int plies = (parameters_.null_move_reduction + parameters_.null_move_reduction_per_ply * depth +
                     parameters_.null_move_reduction_per_bit * surprise / kBit) /
                    kWholePly;
  const Child child(*this, ply, Move::none(), kSurpriseOfPass);
  const Score score = -search(ply + 1, std::max(depth - plies, 0), -beta, 1 - beta, NodeType::kAll);
  if (stopped_) return 0;
  if (score < beta) return std::nullopt;
  return is_decisive(score) ? beta : score;
}

// Lets the table's move, or the lack of one, change the depth.
Score Worker::search_node(int ply, Score beta, NodeContext context, NodeInfo& info) {
  const TtEntry& entry = info.entry;
  const int depth = context.depth;
  // Internal iterative reduction: earlier iterations found nothing here, so the node probably matters little.
  if (!entry.move && context.type != NodeType::kAll && depth >= parameters_.internal_reduction_depth) --context.depth;

  // Singular extension: a shallower search asks whether any other move comes close to the table's.
  if (entry.move && depth >= parameters_.singular_depth && context.table_lag <= 3 && entry.bound >= Bound::kLower &&
      !is_decisive(entry.score) && ply < 2 * root_depth_) {
    const Score bar = entry.score - parameters_.singular_margin - parameters_.singular_margin_per_ply * depth;
    info.skips_table_move = true;
    const Score rival = search_moves(ply, bar, context_at(ply, (depth - 1) / 2, bar - 1, NodeType::kAll, info), info);
    info.skips_table_move = false;
    if (stopped_) return 0;
    // Multi-cut: two moves fail high.
    if (rival >= bar && bar >= beta && context.type != NodeType::kPv) return bar;
    info.extends_table_move = rival < bar;
  }
  return search_moves(ply, beta, context, info);
}

// A lower alpha would let more moves in, so after pruning a bound must not claim too much.
Score Worker::score_of_pruned_moves(const NodeContext& context) {
  return context.deficit > 0 && !is_decisive(context.alpha) ? context.alpha - context.deficit * 2 / 3 : -kInfinity;
}

// At depth 0 it searches the evasions of the quiescence search.
Score Worker::search_moves(int ply, Score beta, const NodeContext& context, const NodeInfo& info) {
  const Position& position = position_at(ply);
  const int depth = context.depth;
  const NodeType type = context.type;
  const int surprise_limit =
      parameters_.surprise_limit_at(depth) - (type == NodeType::kCut ? parameters_.cut_node_strictness : 0);

  Score alpha = context.alpha;
  Score best = -kInfinity;
  Move best_move = Move::none();
  MovePicker picker(position, context, policy_, move_history_, info.entry.move, nodes_by_ply_[ply].moves);
  // Futility pruning: far below alpha the policy would prune nearly all quiet moves, and asking it takes time.
  if (type != NodeType::kPv && !position.in_check() && !is_decisive(alpha) &&
      context.deficit > parameters_.futility_margin + parameters_.futility_per_ply * depth) {
    picker.skip_quiet_moves();
    best = score_of_pruned_moves(context);
  }
  while (const Move move = picker.next(std::min(parameters_.capture_limit, surprise_limit))) {
    if (picker.is_first() && info.skips_table_move) continue;
    // The moves that are left are too unlikely for this depth. A side that is being mated tries them all.
    if (picker.surprise() > surprise_limit && best >= -kMaxEvaluation) {
      best = std::max(best, score_of_pruned_moves(context));
      break;
    }

    const std::optional<FeatureList> trial = trial_of(picker, depth);
    const Child child(*this, ply, move, picker.surprise());
    const bool is_extended =
        (picker.is_first() && info.extends_table_move) || (depth > 0 && is_good_check(ply, move, picker.surprise()));
    const int move_depth = is_extended ? depth + 1 : depth;
    const bool is_first_of_pv = type == NodeType::kPv && best == -kInfinity;
    Score score = is_first_of_pv ? kInfinity : scout(ply, move_depth, alpha, type, picker.surprise());
    if (type == NodeType::kPv && score > alpha) score = -search(ply + 1, move_depth - 1, -beta, -alpha, NodeType::kPv);
    if (stopped_) return 0;
    learn_from_move(ply, depth, picker, score > alpha);
    report(trial, score > alpha);

    best = std::max(best, score);
    if (score <= alpha) continue;
    alpha = score;
    best_move = move;
    if (type == NodeType::kPv) extend_best_line(ply, move);
    if (score >= beta) break;
  }
  if (best == -kInfinity) return ply - kMateScore;
  if (info.skips_table_move) return best;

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
         see(position_at(ply), move) >= 0;
}

// The picker's latest move has just been searched.
void Worker::learn_from_move(int ply, int depth, const MovePicker& picker, bool beat_alpha) {
  const Node& node = nodes_by_ply_[ply];
  const Node& child = nodes_by_ply_[ply + 1];
  if (child.static_score != kNoScore && child.last_victim == kNone && !node.position->in_check() &&
      !child.position->in_check())
    picker.record_gain(-child.static_score - node.static_score);
  picker.learn(beat_alpha, parameters_.history_rate + parameters_.history_rate_per_ply * depth);
}

void Worker::learn_from_node(int ply, int depth, Score score, Bound bound, const NodeInfo& info) {
  const Score error = score - nodes_by_ply_[ply].static_score;
  if (bound == (error > 0 ? Bound::kUpper : Bound::kLower)) return;
  const Score max_error = parameters_.correction_max_error;
  const int rate =
      parameters_.correction_rate + parameters_.correction_rate_per_ply * std::min(depth, kMaxLearningDepth);
  correction_.learn(info.features, std::clamp(error, -max_error, max_error), rate,
                    rate * parameters_.correction_block_share / 100);
}

// Asks with a null window whether the move just made at `ply` beats `alpha`.
Score Worker::scout(int ply, int depth, Score alpha, NodeType parent, int surprise) {
  // An unlikely move gets a shallower search first, and the full one only if that speaks for it.
  if (const int plies = std::min(reduction(ply, surprise, parent), depth - 2); plies > 0) {
    const Score score = -search(ply + 1, depth - 1 - plies, -alpha - 1, -alpha, NodeType::kCut);
    if (score <= alpha) return score;
  }
  return -search(ply + 1, depth - 1, -alpha - 1, -alpha, parent == NodeType::kCut ? NodeType::kAll : NodeType::kCut);
}

// A move costs depth in proportion to its surprise, as in realization probability search.
int Worker::reduction(int ply, int surprise, NodeType type) const {
  if (surprise <= parameters_.reduction_start) return 0;
  int amount = (surprise - parameters_.reduction_start) * parameters_.reduction_slope / kBit;
  if (type == NodeType::kPv) amount -= parameters_.pv_reduction_relief;
  if (position_at(ply).in_check() || position_at(ply + 1).in_check()) amount -= parameters_.check_reduction_relief;
  return (amount + kWholePly / 2) / kWholePly;
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
