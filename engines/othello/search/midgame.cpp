#include "engines/othello/search/midgame.h"

#include <algorithm>

#include "engines/othello/eval/evaluation.h"
#include "engines/othello/search/move_queue.h"

namespace sanban::othello::inline SANBAN_ISA {
namespace {

constexpr int kInfinity = kMaxScore * kDisc + 1;
constexpr int kLeastDepthToShare = 5;

int search(Worker& worker, const Discs& discs, std::uint64_t key, int depth, int alpha, int beta);

int search_last_ply(Worker& worker, const Discs& discs, Squares moves, int beta) {
  int best = -kInfinity;
  for (const Squares group : {moves & kCorners, moves - kCorners}) {
    for (const Square square : group) {
      ++worker.nodes;
      best = std::max(best, -evaluate(discs.after(square)));
      if (best >= beta) return best;
    }
  }
  return best;
}

Choice search_moves(Worker& worker, const Discs& discs, Move hint, int depth, int alpha, int beta) {
  MoveQueue queue(worker.memory, worker.has_company && depth >= kLeastDepthToShare);
  for (const Square square : discs.playable()) {
    Child& child = queue.add(discs, square);
    if (depth > 2) worker.memory.midgame.prefetch(child.key);
    child.promise = child.move == hint ? MoveQueue::kHinted : -evaluate(child.discs);
  }
  Choice best{.score = -kInfinity};
  while (const Child* child = queue.next()) {
    const auto score_within = [&](int low, int high) {
      return -search(worker, child->discs, child->key, depth - 1, -high, -low);
    };
    const bool is_first = best.move.is_pass();
    int score = score_within(alpha, is_first ? beta : alpha + 1);
    if (!is_first && score > alpha && score < beta) score = score_within(alpha, beta);
    if (is_first || score > best.score) best = {child->move, score};
    alpha = std::max(alpha, score);
    if (alpha >= beta) break;
  }
  return best;
}

int search(Worker& worker, const Discs& discs, std::uint64_t key, int depth, int alpha, int beta) {
  ++worker.nodes;
  if (depth == 0) return evaluate(discs);
  const Squares moves = discs.playable();
  if (moves.empty()) {
    const Discs passed = discs.after_pass();
    if (passed.playable().empty()) return discs.final_score() * kDisc;
    return -search(worker, passed, passed.hash(), depth, -beta, -alpha);
  }
  if (depth == 1) return search_last_ply(worker, discs, moves, beta);
  if (worker.should_stop()) return 0;

  Bounds bounds = worker.memory.midgame.look_up(discs, key, depth);
  if (bounds.lower >= beta || bounds.lower == bounds.upper) return bounds.lower;
  if (bounds.upper <= alpha) return bounds.upper;

  const Choice best = search_moves(worker, discs, bounds.move, depth, alpha, beta);
  if (worker.should_stop()) return 0;
  bounds.narrow(best, alpha, beta);
  worker.memory.midgame.store(key, bounds);
  return best.score;
}

}  // namespace

int midgame_score(Worker& worker, const Discs& discs, int depth) {
  return search(worker, discs, discs.hash(), depth, -kInfinity, kInfinity);
}

Choice midgame_choice(Worker& worker, const Discs& discs, int depth) {
  Bounds bounds = worker.memory.midgame.look_up(discs, discs.hash(), depth);
  const Choice best = search_moves(worker, discs, bounds.move, depth, -kInfinity, kInfinity);
  if (worker.should_stop()) return best;
  bounds.narrow(best, -kInfinity, kInfinity);
  worker.memory.midgame.store(discs.hash(), bounds);
  return best;
}

}  // namespace sanban::othello::inline SANBAN_ISA
