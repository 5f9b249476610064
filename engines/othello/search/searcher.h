#pragma once

#include <cstdint>
#include <vector>

#include "common/search/control.h"
#include "common/search/thread_pool.h"
#include "engines/othello/engine.h"
#include "engines/othello/rules/discs.h"
#include "engines/othello/search/endgame/solver.h"
#include "engines/othello/search/worker.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

// The first of `lines` gives the move and the score.
SearchResult result_of(std::vector<ScoredLine> lines, std::uint64_t nodes, Milliseconds time);

// Owns the threads and tables, and runs the midgame search and the endgame solver on them. Engine documents its
// functions.
class Searcher {
 public:
  enum class Pruning : std::uint8_t { kProbCut, kNone };

  explicit Searcher(const Settings& settings, Pruning pruning = Pruning::kProbCut);

  SearchResult analyze(const Discs& discs, int line_count, SearchControl& control, const OnProgress& on_progress = {});
  Solution solve(const Discs& discs, const SolveOptions& options, SearchControl& control);
  SearchResult estimate(const Discs& discs, int depth, SearchControl& control);
  void clear();

  const Net& net() const;

 private:
  class RootSearch;

  Weights weights_;
  ThreadPool pool_;
  Midgame midgame_;
  endgame::Solver solver_;
  // Only a table that was used is cleared, which matters where that happens for each position.
  bool solver_is_used_ = false;
  bool midgame_is_used_ = false;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
