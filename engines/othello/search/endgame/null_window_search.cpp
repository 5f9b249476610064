#include "engines/othello/search/endgame/null_window_search.h"

#include <algorithm>
#include <utility>

#include "engines/othello/search/endgame/last_empties.h"
#include "engines/othello/search/endgame/move_ordering.h"
#include "engines/othello/search/endgame/params.h"
#include "engines/othello/search/endgame/stability_cutoff.h"
#include "engines/othello/search/midgame.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {
namespace {

constexpr std::uint64_t kNodesPerReport = 2048;

}  // namespace

std::optional<ScoredMove> NullWindowSearch::search_root(const NullWindowRoot& root, Ybwc& ybwc) {
  start(root, ybwc);
  const int empties = root.discs.empties().count();
  const ScoredMove result = search_moves(root.discs, root.moves, root.tt_move, empties, root.threshold);
  const bool is_valid = !aborted();
  ybwc.release_helpers();
  report_nodes();
  return is_valid ? std::optional(result) : std::nullopt;
}

void NullWindowSearch::help(const NullWindowRoot& root, Ybwc& ybwc) {
  start(root, ybwc);
  run_tasks(nullptr);
  report_nodes();
}

void NullWindowSearch::start(const NullWindowRoot& root, Ybwc& ybwc) {
  ybwc_ = &ybwc;
  selectivity_ = root.selectivity;
  midgame_.should_stop = [this] { return should_stop(); };
  midgame_.is_parallel = false;
  midgame_.nodes = 0;
}

// Once the search is aborted, scores mean nothing and must not be stored.
int NullWindowSearch::search(const Child& node, int empties, int threshold) {
  const Discs& discs = node.discs;
  if (empties < kParams.min_table_empties) return shallow_.solve(discs, node.replies, empties, threshold);
  ++shallow_.nodes;
  if (should_stop()) return 0;
  if (const std::optional<int> bound = stability_cutoff(discs, empties, threshold)) return *bound;
  if (node.replies.empty()) {
    const Discs passed = discs.after_pass();
    const Squares replies = passed.playable();
    return replies.empty() ? discs.final_score() : -search({passed, replies, passed.hash()}, empties, -threshold);
  }

  const int confidence = confidence_at(empties);
  TtEntry entry = table_.probe(discs, node.key);
  if (entry.fails_high(threshold, confidence)) return entry.lower;
  if (entry.fails_low(threshold, confidence)) return entry.upper;
  if (confidence < kNoSelectivity) {
    if (const std::optional<int> bound = probcut(node, empties, threshold)) return *bound;
  }

  const ScoredMove result = search_moves(discs, node.replies, entry.move, empties, threshold);
  if (aborted()) return 0;
  entry.update(result, threshold, confidence);
  table_.store(node.key, entry);
  return result.score;
}

// ProbCut (Buro 1995): where a shallow search is far enough outside the window, the deep one is left out.
std::optional<int> NullWindowSearch::probcut(const Child& node, int empties, int threshold) {
  // With the parity of `empties`, the same side has the last move in the shallow search as in the game.
  const int depth = (empties - kParams.probcut_base_empties) / kParams.probcut_empties_per_two_plies * 2 + empties % 2;
  const int margin = selectivity_.deviations * kParams.probcut_deviation / 100;
  const int high = threshold * kDisc + margin;
  const int low = threshold * kDisc - margin;
  const int estimate = evaluate(node);
  if (estimate > high - margin / 2 && midgame_search(midgame_, node.discs, depth, high - 1, high) >= high)
    return threshold + 1;
  if (estimate < low + margin / 2 && midgame_search(midgame_, node.discs, depth, low, low + 1) <= low)
    return threshold - 1;
  return std::nullopt;
}

ScoredMove NullWindowSearch::search_moves(const Discs& discs, Squares moves, Move tt_move, int empties, int threshold) {
  Children children(discs, moves);
  if (const std::optional<ScoredMove> known = enhanced_transposition_cutoff(children, empties, threshold))
    return *known;

  ScoredMove best{.score = kNoMove};
  if (!tt_move.is_pass() && moves.contains(tt_move.square())) {
    for (Child& child : children) child.sort_score = child.move == tt_move ? 1 : 0;
    best = {tt_move, -search(children.take_best(), empties - 1, -threshold)};
    if (best.score > threshold) return best;
  }
  if (children.size() > 1 && !aborted()) order_moves(discs, children, empties, threshold);

  while (!children.empty() && best.score < threshold && !aborted()) {
    if (is_parallel_ && empties >= kParams.min_split_empties && best.score != kNoMove) {
      SplitPoint split{split_, children, empties, threshold, best};
      ybwc_->add(split);
      run_tasks(&split);
      return split.best;
    }
    const Child& child = children.take_best();
    const int score = -search(child, empties - 1, -threshold);
    if (score > best.score) best = {child.move, score};
  }
  return best;
}

// Enhanced transposition cutoff (ETC): a child's entry may already show that its move fails high.
std::optional<ScoredMove> NullWindowSearch::enhanced_transposition_cutoff(Children& children, int empties,
                                                                          int threshold) const {
  if (empties <= kParams.min_table_empties) return std::nullopt;
  for (const Child& child : children) table_.prefetch(child.key);
  for (const Child& child : children) {
    const TtEntry entry = table_.probe(child.discs, child.key);
    if (entry.fails_low(-threshold, confidence_at(empties - 1))) return ScoredMove{child.move, -entry.upper};
  }
  return std::nullopt;
}

// The first move should fail high, and have the smallest subtree of those that do. Larger nodes get more effort:
// fastest first, then the evaluation, then a shallow search.
void NullWindowSearch::order_moves(const Discs& discs, Children& children, int empties, int threshold) {
  const Squares odd = odd_quadrants(discs.empties());
  for (Child& child : children) {
    const auto features = features_of(child.move.square(), child.discs, child.replies);
    child.sort_score = static_cast<int>(features.fastest_first_score(odd) + features.long_term_score());
  }
  if (empties < kParams.min_table_empties) return;
  const int lead = evaluate({.discs = discs, .key = discs.hash()}) / kDisc - threshold;
  if (lead < kParams.all_node_lead + kParams.all_node_lead_per_empty * (empties - kParams.min_table_empties)) return;

  const int size = empties - std::max(lead, 0) / kParams.lead_per_empty;
  if (size < kParams.min_evaluation_size) return;

  const int depth = std::clamp((size - kParams.min_eval_search_size + kParams.size_per_ply) / kParams.size_per_ply, 0,
                               kParams.max_ordering_depth);
  // The order of moves that are far too low does not matter.
  const int floor = (threshold + 2 * kParams.min_close_lead) * kDisc;
  // Where many moves will fail high, only the quick ones are worth a look.
  const int slack = kParams.slack_per_size * (size - kParams.min_evaluation_size) + kParams.slack -
                    kParams.slack_per_lead * std::max(lead, 0);
  const int min_score = std::ranges::max_element(children, {}, &Child::sort_score)->sort_score - std::max(slack, 0);
  int candidates = 0;
  for (const Child& child : children) {
    if (child.sort_score < min_score) continue;
    ++candidates;
    midgame_.cache.prefetch(child.key);
  }
  if (candidates == 1) return;
  for (Child& child : children) {
    const int score = child.sort_score < min_score ? floor
                      : depth > 0                  ? -midgame_search(midgame_, child.discs, depth, -kInfinity, -floor)
                                                   : -evaluate(child);
    child.sort_score += evaluation_score(score - threshold * kDisc);
  }
}

int NullWindowSearch::evaluate(const Child& node) {
  ++midgame_.nodes;
  return midgame_.cache.evaluate(node.discs, node.key);
}

void NullWindowSearch::run_tasks(SplitPoint* own) {
  const SplitPoint* const outer = split_;
  while (const std::optional<Task> task = ybwc_->next_task(own)) {
    split_ = &task->split;
    const int score = -search(task->child, split_->empties - 1, -split_->threshold);
    ybwc_->finish(*task, aborted() ? std::nullopt : std::optional(score));
  }
  split_ = outer;
}

// There is no ProbCut near the end of the game, so what any pass finds there is proven.
int NullWindowSearch::confidence_at(int empties) const {
  return empties >= kParams.min_probcut_empties ? selectivity_.confidence : kNoSelectivity;
}

bool NullWindowSearch::should_stop() {
  if (shallow_.nodes + midgame_.nodes >= kNodesPerReport) report_nodes();
  return aborted();
}

void NullWindowSearch::report_nodes() {
  ybwc_->report(std::exchange(shallow_.nodes, 0) + std::exchange(midgame_.nodes, 0));
}

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
