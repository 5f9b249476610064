#include "engines/othello/search/solver.h"

#include <algorithm>
#include <array>
#include <optional>

#include "engines/othello/eval/evaluation.h"
#include "engines/othello/rules/stability.h"
#include "engines/othello/search/last_empties.h"
#include "engines/othello/search/midgame.h"
#include "engines/othello/search/move_queue.h"

namespace sanban::othello::inline SANBAN_ISA {
namespace {

// Each technique pays from this many empty squares up.
constexpr int kSortFrom = 5;
constexpr int kTableFrom = 9;
constexpr int kChildTableFrom = 10;
constexpr int kEvaluateFrom = 10;
constexpr int kShareFrom = 12;

// What makes a move promising. One reply less is the unit.
constexpr int kPerReply = 64;
constexpr int kPerCorner = 48;
constexpr int kForParity = 32;
constexpr int kPerFutureReply = 12;
constexpr int kPerEstimatedDisc = 32;
constexpr int kEmptiesPerOrderingPly = 3;

int solve(Worker& worker, const Discs& discs, std::uint64_t key, int empties, int alpha);

// An upper bound from the opponent's stable discs, where it is no more than `alpha`.
std::optional<int> stability_cutoff(const Discs& discs, int empties, int alpha) {
  // The more squares are empty, the fewer discs are stable, and the higher `alpha` must be for counting them to pay.
  if (alpha < 2 * empties || kMaxScore - 2 * discs.other.count() > alpha) return std::nullopt;
  const int bound = kMaxScore - 2 * stable_discs(discs.other, discs.empties()).count();
  return bound <= alpha ? std::optional(bound) : std::nullopt;
}

// Fastest first: a move that leaves few replies is likely to be good, and is cheap to prove either way.
int quick_promise(Square square, Squares replies) {
  return (kCorners.contains(square) ? kPerCorner : 0) - kPerReply * (replies.count() + (replies & kCorners).count());
}

int promise(Worker& worker, const Child& child, int empties) {
  const Discs& discs = child.discs;
  const int future_replies = (surroundings(discs.other) & discs.empties()).count();
  const int quick = quick_promise(child.move.square(), discs.playable()) - kPerFutureReply * future_replies;
  if (empties < kEvaluateFrom) return quick;
  const int depth = (empties - kEvaluateFrom) / kEmptiesPerOrderingPly;
  return quick - midgame_score(worker, discs, depth) * kPerEstimatedDisc / kDisc;
}

int solve_unsorted(const Discs& discs, Squares odd, int empties, int alpha, std::uint64_t& nodes) {
  static_assert(kSortFrom == 5);
  if (empties == 4) return solve_last<4>(discs, odd, alpha, nodes);
  if (empties == 3) return solve_last<3>(discs, odd, alpha, nodes);
  if (empties == 2) return solve_last<2>(discs, odd, alpha, nodes);
  return empties == 1 ? solve_last_square(discs, discs.empties().first(), alpha) : discs.final_score();
}

// Sorted moves, but no table. The caller has already generated `moves`, to rank this position.
int solve_shallow(const Discs& discs, Squares moves, Squares odd, int empties, int alpha, std::uint64_t& nodes) {
  if (empties < kSortFrom) return solve_unsorted(discs, odd, empties, alpha, nodes);
  ++nodes;
  if (const std::optional<int> bound = stability_cutoff(discs, empties, alpha)) return *bound;
  if (moves.empty()) {
    const Discs passed = discs.after_pass();
    const Squares replies = passed.playable();
    return replies.empty() ? discs.final_score() : -solve_shallow(passed, replies, odd, empties, -alpha - 1, nodes);
  }

  struct Option {
    Discs discs;
    Squares replies;
    Squares odd;
  };
  constexpr int kSlots = 8;
  static_assert(kTableFrom - 1 <= kSlots);
  MoveList<Option, kSlots> options;
  // A rank holds its option's index in its lowest bits, so that the best is found without a branch.
  std::array<int, kSlots> ranks{};
  for (const Square square : moves) {
    const Discs child = discs.after(square);
    const Squares replies = child.playable();
    const int merit = 2 * kSlots * kPerReply + quick_promise(square, replies) + (odd.contains(square) ? kForParity : 0);
    ranks[options.size()] = merit * kSlots + static_cast<int>(options.size());
    options.push_back({child, replies, odd ^ kQuadrants[square]});
  }
  int best = kNoMove;
  for (std::size_t tried = 0; tried < options.size() && best <= alpha; ++tried) {
    int top = 0;
    for (std::size_t i = 0; i < options.size(); ++i) top = std::max(top, ranks[i]);
    ranks[top % kSlots] = 0;
    const Option& option = options[top % kSlots];
    best = std::max(best, -solve_shallow(option.discs, option.replies, option.odd, empties - 1, -alpha - 1, nodes));
  }
  return best;
}

Choice solve_moves(Worker& worker, const Discs& discs, Move hint, int empties, int alpha) {
  BoundsTable& table = worker.memory.endgame;
  MoveQueue queue(worker.memory, worker.has_company && empties >= kShareFrom);
  for (const Square square : discs.playable()) {
    const Child& child = queue.add(discs, square);
    if (empties > kTableFrom) table.prefetch(child.key);
  }
  // The table may already know that one of the moves is good enough.
  if (empties >= kChildTableFrom) {
    for (const Child& child : queue) {
      const int least = -table.look_up(child.discs, child.key, empties - 1).upper;
      if (least > alpha) return {child.move, least};
    }
  }
  for (Child& child : queue) child.promise = child.move == hint ? MoveQueue::kHinted : promise(worker, child, empties);

  Choice best{.score = kNoMove};
  while (const Child* child = queue.next()) {
    const int score = -solve(worker, child->discs, child->key, empties - 1, -alpha - 1);
    if (score > best.score) best = {child->move, score};
    if (score > alpha) break;
  }
  return best;
}

int solve(Worker& worker, const Discs& discs, std::uint64_t key, int empties, int alpha) {
  const Squares moves = discs.playable();
  if (empties < kTableFrom)
    return solve_shallow(discs, moves, odd_quadrants(discs.empties()), empties, alpha, worker.nodes);
  ++worker.nodes;
  if (worker.should_stop()) return 0;
  if (const std::optional<int> bound = stability_cutoff(discs, empties, alpha)) return *bound;
  if (moves.empty()) {
    const Discs passed = discs.after_pass();
    return passed.playable().empty() ? discs.final_score() : -solve(worker, passed, passed.hash(), empties, -alpha - 1);
  }

  Bounds bounds = worker.memory.endgame.look_up(discs, key, empties);
  if (bounds.lower > alpha) return bounds.lower;
  if (bounds.upper <= alpha) return bounds.upper;

  const Choice best = solve_moves(worker, discs, bounds.move, empties, alpha);
  if (worker.should_stop()) return 0;
  bounds.narrow(best, alpha, alpha + 1);
  worker.memory.endgame.store(key, bounds);
  return best.score;
}

}  // namespace

Choice prove_above(Worker& worker, const Discs& discs, int alpha) {
  const int empties = discs.empties().count();
  Bounds bounds = worker.memory.endgame.look_up(discs, discs.hash(), empties);
  const Choice best = solve_moves(worker, discs, bounds.move, empties, alpha);
  if (worker.should_stop()) return best;
  bounds.narrow(best, alpha, alpha + 1);
  worker.memory.endgame.store(discs.hash(), bounds);
  return best;
}

}  // namespace sanban::othello::inline SANBAN_ISA
