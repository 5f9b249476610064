#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>

#include "common/search/transposition_table.h"
#include "engines/othello/eval/evaluation.h"
#include "engines/othello/rules/discs.h"
#include "engines/othello/search/probcut.h"
#include "engines/othello/search/scored_move.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

// The midgame's transposition table keeps both bounds of a score, for one depth.
struct TtEntry {
  std::int16_t lower = -kInfinity;
  std::int16_t upper = kInfinity;
  std::int16_t depth = 0;
  Move move = Move::pass();
  std::uint8_t unused = 0;

  int priority() const { return depth; }

  // Adds the fail-soft result of a search with the window (alpha, beta). Selective searches may contradict each
  // other, and then the later one counts.
  void update(ScoredMove result, int new_depth, int alpha, int beta) {
    if (new_depth != depth || result.score < lower || result.score > upper) {
      *this = {.depth = static_cast<std::int16_t>(new_depth), .move = move};
    }
    if (result.score < beta) upper = static_cast<std::int16_t>(result.score);
    if (result.score > alpha) lower = static_cast<std::int16_t>(result.score);
    if (result.score > alpha || move.is_pass()) move = result.move;
  }
};

// What the threads of a midgame search share.
struct SharedState {
  explicit SharedState(std::size_t megabytes) : table(megabytes) {}

  TtEntry probe(std::uint64_t key) const { return table.probe(key).value_or(TtEntry{}); }

  TranspositionTable<TtEntry> table;
  // ABDADA: the keys of positions that some thread is in. Races and collisions here only cost time.
  std::array<std::atomic<std::uint64_t>, 4096> in_progress{};
};

// A direct-mapped cache: iterative deepening and ProbCut come back to the same positions again and again.
class EvaluationCache {
 public:
  explicit EvaluationCache(const Net& net) : net_(net) {}

  int evaluate(const Discs& discs, std::uint64_t key) {
    std::uint64_t& entry = entries_[key >> (64 - kIndexBits)];
    // The index has checked the key's top bits, which makes room for the score.
    const std::uint64_t tag = key << 16;
    if ((entry ^ tag) >> 16 != 0) entry = tag | static_cast<std::uint16_t>(othello::evaluate(net_, discs));
    return static_cast<std::int16_t>(entry);
  }
  void prefetch(std::uint64_t key) const { __builtin_prefetch(&entries_[key >> (64 - kIndexBits)]); }

 private:
  static constexpr int kIndexBits = 16;
  const Net& net_;
  std::array<std::uint64_t, 1 << kIndexBits> entries_{};
};

// History heuristic: how often each square has lately failed high in the last ply, where a better order costs too much.
class History {
 public:
  using Scores = Board::ByCell<std::int16_t>;

  // The number of empty squares tells the two sides apart.
  Scores& at(int empties) { return scores_[empties % 2]; }
  static void update(std::int16_t& score, bool failed_high) {
    score = static_cast<std::int16_t>(score + ((failed_high ? 1024 : -1024) - score) / 8);
  }

 private:
  std::array<Scores, 2> scores_{};
};

// One thread's state in a midgame search.
struct alignas(64) Worker {
  Worker(const Net& net, SharedState& state) : shared(state), cache(net) {}

  SharedState& shared;
  // Set by whoever starts a search. Once true it stays so until that returns, and no score may be stored.
  std::function<bool()> should_stop;
  bool is_parallel = false;
  bool selective = true;
  std::uint64_t nodes = 0;
  History history;
  ProbCutTable probcut;
  EvaluationCache cache;
};

// The midgame search's table and workers. The endgame solver borrows them for its shallow searches.
struct Midgame {
  Midgame(const Net& net, int threads, std::size_t megabytes) : shared(megabytes) {
    for (int i = 0; i < threads; ++i) workers.emplace_back(net, shared);
  }

  void clear() {
    shared.table.clear();
    for (Worker& worker : workers) worker.history = {};
  }

  SharedState shared;
  std::deque<Worker> workers;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
