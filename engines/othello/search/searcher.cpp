#include "engines/othello/search/searcher.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include "engines/othello/eval/evaluation.h"
#include "engines/othello/search/midgame.h"

namespace sanban::othello::inline SANBAN_ISA {
namespace {

// Solving costs about as much as a midgame search that stops this many squares short of the end.
constexpr int kSolverLead = 10;
// Solving these takes microseconds, so there is always time for it.
constexpr int kTrivialEmpties = 6;
// Smaller searches end before a thread has started.
constexpr int kLeastDepthForThreads = 7;

// A search this deep is cheap beside the solver, and tells it where to start.
int guess_depth(int empties) { return std::max(empties - kSolverLead - 3, 1); }

}  // namespace

SearchResult Searcher::solve(const Discs& discs, std::optional<int> guess) {
  return from_next_move(discs, [&](const Discs& turn) {
    const int sign = turn == discs ? 1 : -1;
    return close_in(turn,
                    guess ? SearchResult{.score = sign * *guess * kDisc}
                          : deepen(turn, guess_depth(turn.empties().count()), nullptr),
                    nullptr);
  });
}

SearchResult Searcher::estimate(const Discs& discs, int depth) {
  if (depth >= discs.empties().count()) return solve(discs);
  if (depth == 0) return {.score = evaluate(discs), .exact = discs.is_over(), .nodes = 1};
  return from_next_move(discs, [&](const Discs& turn) { return deepen(turn, depth, nullptr); });
}

SearchResult Searcher::choose(const Discs& discs, SearchControl& control) {
  return from_next_move(discs, [&](const Discs& turn) {
    const int empties = turn.empties().count();
    const int most_depth = control.limits().depth.value_or(empties);
    if (empties > most_depth + std::min(most_depth, kSolverLead)) return deepen(turn, most_depth, &control);
    if (empties <= kTrivialEmpties) return close_in(turn, {}, nullptr);
    // Time may not suffice for the solver, so there must be a good move to fall back on.
    const int depth = std::min(std::max(empties - kSolverLead - 1, 1), most_depth);
    const SearchResult guess = deepen(turn, depth, &control);
    return control.may_start(depth, nodes_) ? close_in(turn, guess, &control) : guess;
  });
}

void Searcher::forget() {
  if (nodes_ == 0) return;  // Nothing was searched since the last time.
  memory_->midgame.clear();
  solver_.forget();
  nodes_ = 0;
}

// Runs `search` on the first position from here on in which a disc can be placed.
SearchResult Searcher::from_next_move(const Discs& discs, const Search& search) {
  if (discs.is_over()) return {.score = discs.final_score() * kDisc, .exact = true, .nodes = 1};
  nodes_ = 1;
  memory_->midgame.start_search();
  const bool passes = discs.playable().empty();
  const SearchResult result = search(passes ? discs.after_pass() : discs);
  return {passes ? Move::pass() : result.move, passes ? -result.score : result.score, result.exact, nodes_};
}

SearchResult Searcher::deepen(const Discs& discs, int last_depth, SearchControl* control) {
  Choice best;
  for (int depth = 1; depth <= last_depth; ++depth) {
    // No limit stops the first iteration, which takes microseconds and gives a legal move.
    SearchControl* limits = depth > 1 ? control : nullptr;
    if (limits != nullptr && !limits->may_start(depth, nodes_)) break;
    if (limits != nullptr && limits->saves_time() && depth > 4 && !discs.playable().more_than_one()) break;
    const std::optional<Choice> choice = race(depth >= kLeastDepthForThreads, limits,
                                              [&](Worker& worker) { return midgame_choice(worker, discs, depth); });
    if (!choice) break;
    best = *choice;
  }
  return {best.move, best.score};
}

// Where the solver is stopped before its first pass, the guess stands.
SearchResult Searcher::close_in(const Discs& discs, SearchResult guess, SearchControl* control) {
  const Solution solution = solver_.solve(discs, {.guess = guess.score / kDisc, .control = control});
  nodes_ += solution.nodes;
  return solution.confidence > 0 ? SearchResult{solution.move, solution.score * kDisc, solution.exact()} : guess;
}

// All threads run `search`, and the first to finish stops the others. Empty where the limits came first.
std::optional<Choice> Searcher::race(bool is_large, SearchControl* control,
                                     const std::function<Choice(Worker&)>& search) {
  const int helpers = is_large ? threads_ - 1 : 0;
  std::optional<Choice> result;
  std::atomic<std::uint64_t> nodes = 0;
  const auto run = [&](Worker worker) {
    const Choice choice = search(worker);
    if (!memory_->stop.exchange(true)) result = choice;
    nodes += worker.nodes;
  };
  memory_->stop = false;
  {
    std::vector<std::jthread> threads;
    threads.reserve(helpers);
    for (int i = 0; i < helpers; ++i) threads.emplace_back(run, Worker{.memory = *memory_, .has_company = true});
    run({.memory = *memory_, .control = control, .has_company = helpers > 0, .nodes = nodes_});
  }
  nodes_ = nodes;
  return result;
}

}  // namespace sanban::othello::inline SANBAN_ISA
