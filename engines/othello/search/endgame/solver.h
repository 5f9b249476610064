#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "common/search/control.h"
#include "common/search/thread_pool.h"
#include "engines/othello/engine.h"
#include "engines/othello/rules/discs.h"
#include "engines/othello/search/worker.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {

struct Options {
  // The window, in discs. Scores from here outwards count as equal, so -1 and 1 ask for win, draw or loss.
  int alpha = -kMaxScore;
  int beta = kMaxScore;
  std::optional<int> guess;        // Near the true score, it saves a little time.
  Move first_move = Move::pass();  // The same, where it is the best.
  int confidence = 100;            // Below 100 percent, it ends with the first selective pass that is at least so sure.
  Squares excluded;                // Moves to leave out. At least one must remain.
  SearchControl* control = nullptr;
  std::uint64_t spent_nodes = 0;  // What `control` has already counted. They are not among the solution's.
};

// Searches to the end of the game, and keeps what it has proven for later positions. A proven score is the same for
// any number of threads, though the choice among equal moves may differ.
class Solver {
 public:
  // `midgame` must have a worker for each thread.
  Solver(Midgame& midgame, ThreadPool& threads, std::size_t megabytes);
  ~Solver();

  // Where it is stopped, the solution still has a legal move.
  Solution solve(const Discs& discs, const Options& options = {});
  // `first`, and then the best moves as far as the transposition table has them.
  std::vector<Move> principal_variation(const Discs& discs, Move first) const;
  void clear();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
