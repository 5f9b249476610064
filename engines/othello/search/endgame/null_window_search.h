#pragma once

#include <cstdint>
#include <optional>

#include "engines/othello/search/endgame/children.h"
#include "engines/othello/search/endgame/shallow.h"
#include "engines/othello/search/endgame/transposition_table.h"
#include "engines/othello/search/endgame/ybwc.h"
#include "engines/othello/search/worker.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {

// ProbCut cuts a node off where a shallow search is more than `deviations` standard deviations from the threshold.
struct Selectivity {
  int confidence = kNoSelectivity;
  int deviations = 0;  // In hundredths.
};

// The root of one null window search, over `moves` alone.
struct NullWindowRoot {
  Discs discs;
  Squares moves;
  Move tt_move;
  int threshold;
  Selectivity selectivity;
};

// The null window search (NWS) of positions that are large enough for the transposition table. Each thread has one.
class alignas(64) NullWindowSearch {
 public:
  NullWindowSearch(Worker& midgame, EndgameTable& table, bool is_parallel)
      : midgame_(midgame), table_(table), is_parallel_(is_parallel) {}
  NullWindowSearch(const NullWindowSearch&) = delete;
  NullWindowSearch& operator=(const NullWindowSearch&) = delete;

  // It fails soft: above the threshold, the score is a lower bound that the move achieves, and otherwise an upper
  // bound. Empty where the limits stopped it.
  std::optional<ScoredMove> search_root(const NullWindowRoot& root, Ybwc& ybwc);
  // Takes moves from split points, until the thread in `search_root` is done.
  void help(const NullWindowRoot& root, Ybwc& ybwc);

  void clear() { shallow_.clear(); }

 private:
  void start(const NullWindowRoot& root, Ybwc& ybwc);
  int search(const Child& node, int empties, int threshold);
  std::optional<int> probcut(const Child& node, int empties, int threshold);
  ScoredMove search_moves(const Discs& discs, Squares moves, Move tt_move, int empties, int threshold);
  std::optional<ScoredMove> enhanced_transposition_cutoff(Children& children, int empties, int threshold) const;
  void order_moves(const Discs& discs, Children& children, int empties, int threshold);
  int evaluate(const Child& node);
  void run_tasks(SplitPoint* own);

  int confidence_at(int empties) const;
  bool should_stop();
  bool aborted() const { return ybwc_->stopped() || SplitPoint::is_cut_off(split_); }
  void report_nodes();

  Worker& midgame_;
  EndgameTable& table_;
  ShallowSolver shallow_;
  bool is_parallel_;

  Ybwc* ybwc_ = nullptr;
  const SplitPoint* split_ = nullptr;  // The nearest one above the current node.
  Selectivity selectivity_;
};

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
