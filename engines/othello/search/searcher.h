#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "common/search/control.h"
#include "engines/othello/search/solver.h"
#include "engines/othello/search/worker.h"

namespace sanban::othello::inline SANBAN_ISA {

struct SearchResult {
  Move move = Move::pass();  // A pass also where the game is over.
  int score = 0;             // For the side to move, in hundredths of a disc.
  bool exact = false;
  std::uint64_t nodes = 0;
};

struct SearchResources {
  int threads = 1;
  std::size_t megabytes = 64;
};

// Runs searches, and keeps what they learn for the next. The score of `solve` and `estimate` is the same for any
// number of threads, though the choice among equal moves may differ.
class Searcher {
 public:
  explicit Searcher(SearchResources resources = {})
      : threads_(resources.threads),
        memory_(std::make_unique<SearchMemory>(resources.megabytes)),
        pool_(resources.threads),
        solver_(pool_, resources.megabytes - resources.megabytes / 4) {}

  // Perfect play. A `guess` in discs near the true score saves time.
  SearchResult solve(const Discs& discs, std::optional<int> guess = std::nullopt);
  // Looks `depth` discs ahead.
  SearchResult estimate(const Discs& discs, int depth);
  // The best move within the limits. It deepens until the solver is about as cheap as the next iteration. A limit of
  // N on the depth allows the solver from min(2N, N + 10) empty squares on.
  SearchResult choose(const Discs& discs, SearchControl& control);
  // Forgets earlier searches, so that a game at a node limit does not depend on the games before it.
  void forget();

 private:
  using Search = std::function<SearchResult(const Discs&)>;

  SearchResult from_next_move(const Discs& discs, const Search& search);
  SearchResult deepen(const Discs& discs, int last_depth, SearchControl* control);
  SearchResult close_in(const Discs& discs, SearchResult guess, SearchControl* control);
  std::optional<Choice> race(bool is_large, SearchControl* control, const std::function<Choice(Worker&)>& search);

  int threads_;
  std::unique_ptr<SearchMemory> memory_;
  ThreadPool pool_;
  Solver solver_;
  std::uint64_t nodes_ = 0;
};

}  // namespace sanban::othello::inline SANBAN_ISA
