#include "engines/othello/search/endgame/prover.h"

#include <algorithm>
#include <utility>

#include "engines/othello/search/endgame/last_empties.h"
#include "engines/othello/search/endgame/ordering.h"
#include "engines/othello/search/endgame/tuning.h"

namespace sanban::othello::inline SANBAN_ISA::endgame {
namespace {

constexpr std::uint64_t kNodesPerReport = 2048;

}  // namespace

std::optional<Verdict> Prover::answer(const Question& question, Team& team) {
  team_ = &team;
  selectivity_ = question.selectivity;
  const int empties = question.discs.empties().count();
  const Verdict verdict = try_moves(question.discs, question.moves, question.hint, empties, question.bar);
  const bool is_valid = !abandoned();
  team.dismiss();
  report_nodes();
  return is_valid ? std::optional(verdict) : std::nullopt;
}

void Prover::help(const Question& question, Team& team) {
  team_ = &team;
  selectivity_ = question.selectivity;
  work(nullptr);
  report_nodes();
}

// Once the search is abandoned, scores mean nothing and must not be stored.
int Prover::prove(const Child& node, int empties, int bar) {
  const Discs& discs = node.discs;
  if (empties < kTuning.table_from) return shallow_.solve(discs, node.replies, empties, bar);
  if (++shallow_.nodes + lookahead_.nodes >= kNodesPerReport) report_nodes();
  if (const std::optional<int> bound = stability_cutoff(discs, empties, bar)) return *bound;
  if (node.replies.empty()) {
    const Discs passed = discs.after_pass();
    const Squares replies = passed.playable();
    return replies.empty() ? discs.final_score() : -prove({passed, replies, passed.hash()}, empties, -bar);
  }

  const int confidence = empties >= kTuning.prune_from ? selectivity_.confidence : kProven;
  Proof proof = proofs_.look_up(discs, node.key);
  if (proof.is_above(bar, confidence)) return proof.lower;
  if (proof.is_below(bar, confidence)) return proof.upper;
  if (confidence < kProven) {
    if (const std::optional<int> bound = likely_bound(discs, empties, bar)) return *bound;
  }

  const Verdict verdict = try_moves(discs, node.replies, proof.move, empties, bar);
  if (abandoned()) return 0;
  proof.add(verdict, bar, confidence);
  proofs_.store(node.key, proof);
  return verdict.score;
}

std::optional<int> Prover::likely_bound(const Discs& discs, int empties, int bar) {
  const int depth = empties / 8 * 2 + empties % 2 - 2 * (empties < 14);
  const int margin = static_cast<int>(selectivity_.deviations * kTuning.sigma);
  const int estimate = evaluate(discs);
  if (estimate > bar * kDisc) {
    const int high = bar * kDisc + margin;
    if (estimate > high - margin / 2 && lookahead_.score(discs, depth, high - 1, high) >= high) return bar + 1;
  } else {
    const int low = bar * kDisc - margin;
    if (estimate < low + margin / 2 && lookahead_.score(discs, depth, low, low + 1) <= low) return bar - 1;
  }
  return std::nullopt;
}

Verdict Prover::try_moves(const Discs& discs, Squares moves, Move hint, int empties, int bar) {
  Children children(discs, moves);
  if (empties > kTuning.table_from) {
    for (const Child& child : children) proofs_.prefetch(child.key);
  }
  const bool has_hint = !hint.is_pass() && moves.contains(hint.square());
  const bool is_choice = moves.more_than_one();
  Verdict best{.score = kNoMove};

  // The table may already know that one of the moves is good enough.
  if (empties >= kTuning.child_table_from && is_choice) {
    for (const Child& child : children) {
      const Proof proof = proofs_.look_up(child.discs, child.key);
      if (proof.is_below(-bar, selectivity_.confidence)) return {child.move, -proof.upper};
    }
  }
  if (has_hint) {
    for (Child& child : children) child.promise = child.move == hint ? 1 : 0;
    best = {hint, -prove(children.take_best(), empties - 1, -bar)};
    if (best.score > bar || abandoned()) return best;
  }
  if (is_choice) rank(discs, children, empties, bar);

  while (!children.empty() && best.score < bar && !abandoned()) {
    if (has_company_ && empties >= kTuning.fork_from && best.score != kNoMove) {
      Fork fork{fork_, children, empties, bar, best};
      team_->open(fork);
      work(&fork);
      return fork.best;
    }
    const Child& child = children.take_best();
    const int score = -prove(child, empties - 1, -bar);
    if (score > best.score) best = {child.move, score};
  }
  return best;
}

void Prover::rank(const Discs& discs, Children& children, int empties, int bar) {
  const bool evaluates = empties >= kTuning.evaluate_from && evaluate(discs) > (bar - kTuning.hopeless_margin) * kDisc;
  const int depth =
      empties < kTuning.look_ahead_from ? 0 : 1 + (empties - kTuning.look_ahead_from) / kTuning.empties_per_ply;
  for (Child& child : children) {
    const int future_replies = (surroundings(child.discs.other) & child.discs.empties()).count();
    child.promise = quick_promise(child.move.square(), child.replies) - kTuning.per_future_reply * future_replies;
    if (!evaluates) continue;
    const int low = (bar - 12) * kDisc;
    const int high = (bar + kTuning.sure_margin) * kDisc;
    child.promise += std::min(-lookahead_.score(child.discs, depth, -high, -low), high) * kTuning.per_disc / kDisc;
  }
}

void Prover::work(Fork* own) {
  const Fork* const outer = fork_;
  while (const std::optional<Task> task = team_->next_task(own)) {
    fork_ = &task->fork;
    const int score = -prove(task->child, fork_->empties - 1, -fork_->bar);
    team_->finish(*task, abandoned() ? std::nullopt : std::optional(score));
  }
  fork_ = outer;
}

void Prover::report_nodes() { team_->report(std::exchange(shallow_.nodes, 0) + std::exchange(lookahead_.nodes, 0)); }

}  // namespace sanban::othello::inline SANBAN_ISA::endgame
