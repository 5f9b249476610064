#include "engines/othello/search/midgame.h"

#include <algorithm>
#include <optional>

#include "engines/othello/search/midgame_params.h"
#include "engines/othello/search/move_picker.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace {

// Above this depth a subtree is worth the cache misses of looking its children up, or of claiming them for a thread.
constexpr int kSmallTreeDepth = 3;
constexpr int kMaxEstimate = kMaxScore * kDisc - 1;

struct Node {
  Discs discs;
  std::uint64_t key;

  explicit Node(const Discs& position) : discs(position), key(position.hash()) {}
  explicit Node(const Child& child) : discs(child.discs), key(child.key) {}
  int empties() const { return discs.empties().count(); }
};

int search(Worker& worker, const Node& node, int depth, int alpha, int beta);

int evaluate(Worker& worker, const Node& node) { return worker.cache.evaluate(node.discs, node.key); }

int search_last_ply(Worker& worker, const Discs& discs, Squares moves, int beta) {
  History::Scores& history = worker.history.at(discs.empties().count());
  int best = -kInfinity;
  while (moves.any()) {
    // A sort key holds its square in its lowest bits, so that the best is found without a branch.
    int top = INT32_MIN;
    for (const Square square : moves) top = std::max(top, history[square] * Board::kCellCount + square.index());
    const Square square(top & (Board::kCellCount - 1));
    moves ^= Squares(square);
    ++worker.nodes;
    best = std::max(best, -evaluate(worker, Node(discs.after(square))));
    if (best >= beta) {
      History::update(history[square], true);
      break;
    }
    History::update(history[square], false);
  }
  return best;
}

// ProbCut with the static evaluation as the predictor. For the null window below `beta`, it gives a bound that the deep
// search would very likely give.
std::optional<int> probcut_by_evaluation(int expected, int margin, int beta) {
  if (expected - margin >= beta) return std::min(expected - margin, kMaxEstimate);
  if (expected + margin < beta) return std::max(expected + margin, -kMaxEstimate);
  return std::nullopt;
}

// ProbCut proper: the same with a shallow null window search as the predictor.
std::optional<int> probcut_by_search(Worker& worker, const Node& node, int expected, Prediction prediction, int beta) {
  // Only the side of the window on which the evaluation lies is worth a search.
  const bool looks_high = expected >= beta;
  const int margin = (looks_high ? prediction.margin : -prediction.margin) - prediction.bias;
  const int threshold = beta + margin;
  if (std::abs(threshold) >= kMaxEstimate) return std::nullopt;
  const int score = search(worker, node, prediction.depth, threshold - 1, threshold);
  if (looks_high != (score >= threshold)) return std::nullopt;
  return std::clamp(score - margin, -kMaxEstimate, kMaxEstimate);
}

// Orders the moves by the evaluation, by what shallower searches have left in the table, and fastest first: of two
// moves that look alike, the one with fewer replies is cheaper to search. If the table already shows that a move fails
// high, that is the result (enhanced transposition cutoff).
std::optional<ScoredMove> order_moves(Worker& worker, MovePicker& picker, int depth, int alpha, int beta) {
  const int reply_cost = kMidgameParams.reply_cost + kMidgameParams.reply_cost_per_ply * depth;
  for (Child& child : picker) {
    const TtEntry entry = depth > kSmallTreeDepth ? worker.shared.probe(child.key) : TtEntry();
    if (beta == alpha + 1 && entry.depth >= depth - 1 && -entry.upper >= beta)
      return ScoredMove{child.move, -entry.upper};
    ++worker.nodes;
    const int estimate = evaluate(worker, Node(child));
    const int correction = std::clamp<int>(estimate, entry.lower, entry.upper) - estimate;
    child.sort_score =
        -estimate - correction * kMidgameParams.table_percent / 100 - reply_cost * child.discs.playable().count();
  }
  return std::nullopt;
}

// Asks with a null window whether a move beats `alpha`, after `rank` others have failed to. Late move reduction: their
// failure speaks against this one too, so two plies less are enough unless it then succeeds.
int scout(Worker& worker, const Node& child, int depth, int alpha, int rank) {
  if (worker.selective && depth >= 3 && rank >= kMidgameParams.unreduced_moves && std::abs(alpha) < kMaxEstimate) {
    if (const int score = -search(worker, child, depth - 3, -alpha - 1, -alpha); score <= alpha) return score;
  }
  return -search(worker, child, depth - 1, -alpha - 1, -alpha);
}

// Principal variation search (PVS): the first move gets the full window, and the others a null window unless they beat
// it. Where it is stopped, this is the best of the moves that were finished.
ScoredMove search_moves(Worker& worker, const Discs& discs, Squares moves, Move tt_move, int depth, int alpha,
                        int beta) {
  ScoredMove best;
  int rank = 0;
  // True when no further move needs a search.
  const auto try_move = [&](Move move, const Node& child) {
    int score = rank > 0 ? scout(worker, child, depth, alpha, rank) : 0;
    if (rank++ == 0 || (score > alpha && score < beta)) score = -search(worker, child, depth - 1, -beta, -alpha);
    if (depth > 2 && worker.should_stop()) return true;
    if (score > best.score) best = {move, score};
    alpha = std::max(alpha, score);
    return alpha >= beta;
  };

  // The transposition table's move often fails high, and then the others need no ordering.
  if (!tt_move.is_pass() && moves.contains(tt_move.square())) {
    if (try_move(tt_move, Node(discs.after(tt_move.square())))) return best;
    moves ^= Squares(tt_move.square());
  }
  MovePicker picker(worker.shared, worker.is_parallel && depth > kSmallTreeDepth);
  for (const Square square : moves) {
    const Child& child = picker.add(discs, square);
    worker.cache.prefetch(child.key);
    if (depth > 2) worker.shared.table.prefetch(child.key);
  }
  if (const std::optional<ScoredMove> known = order_moves(worker, picker, depth, alpha, beta)) return *known;
  while (const Child* child = picker.next(/*is_first=*/rank == 0)) {
    if (try_move(child->move, Node(*child))) break;
  }
  return best;
}

int search(Worker& worker, const Node& node, int depth, int alpha, int beta) {
  ++worker.nodes;
  if (depth == 0) return evaluate(worker, node);
  const bool is_null_window = beta == alpha + 1;
  TtEntry entry;
  if (depth > 1) {
    entry = worker.shared.probe(node.key);
    if (is_null_window && entry.depth >= depth) {
      if (entry.lower >= beta) return entry.lower;
      if (entry.upper <= alpha) return entry.upper;
    }
  }
  const bool may_cut = is_null_window && worker.selective && std::abs(beta) < kMaxEstimate;
  const auto& [by_evaluation, by_search] = worker.probcut.at(node.empties(), depth);
  const int expected = may_cut ? evaluate(worker, node) + by_evaluation.bias : 0;
  if (may_cut) {
    if (const std::optional<int> bound = probcut_by_evaluation(expected, by_evaluation.margin, beta)) return *bound;
  }

  const Squares moves = node.discs.playable();
  if (moves.empty()) {
    const Discs passed = node.discs.after_pass();
    return passed.playable().empty() ? node.discs.final_score() * kDisc
                                     : -search(worker, Node(passed), depth, -beta, -alpha);
  }
  if (depth == 1) return search_last_ply(worker, node.discs, moves, beta);
  if (worker.should_stop()) return 0;

  if (may_cut && by_search.depth > 0) {
    if (const std::optional<int> bound = probcut_by_search(worker, node, expected, by_search, beta)) return *bound;
    if (entry.move.is_pass()) entry = worker.shared.probe(node.key);
  }
  const ScoredMove best = search_moves(worker, node.discs, moves, entry.move, depth, alpha, beta);
  if (worker.should_stop()) return 0;
  if (entry.depth <= depth) {
    entry.update(best, depth, alpha, beta);
    worker.shared.table.store(node.key, entry);
  }
  return best.score;
}

}  // namespace

int midgame_search(Worker& worker, const Discs& discs, int depth, int alpha, int beta) {
  return search(worker, Node(discs), depth, alpha, beta);
}

// Aspiration windows: start narrow around the guess, and widen on the side where the search fails.
ScoredMove aspiration_search(Worker& worker, const Discs& discs, Squares moves, int depth, ScoredMove guess) {
  int width = guess.move.is_pass() || depth <= 2 ? 2 * kInfinity : kMidgameParams.aspiration_window;
  int alpha = guess.score - width;
  int beta = guess.score + width;
  for (;; width *= 2) {
    alpha = std::max(alpha, -kInfinity);
    beta = std::min(beta, kInfinity);
    const ScoredMove best = search_moves(worker, discs, moves, guess.move, depth, alpha, beta);
    if (worker.should_stop()) return best.score > alpha && depth > 2 ? best : guess;
    if (best.score <= alpha) {
      alpha = best.score - width;
    } else if (best.score >= beta) {
      beta = best.score + width;
      guess = best;
    } else {
      return best;
    }
  }
}

std::vector<Move> principal_variation(const SharedState& shared, const Discs& discs, Move first, int depth) {
  std::vector<Move> line{first};
  for (Discs now = discs.after(first.square()); --depth > 0;) {
    const bool passes = now.playable().empty();
    if (passes) now = now.after_pass();
    const Move move = shared.probe(now.hash()).move;
    if (move.is_pass() || !now.playable().contains(move.square())) break;
    if (passes) line.push_back(Move::pass());
    line.push_back(move);
    now = now.after(move.square());
  }
  return line;
}

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
