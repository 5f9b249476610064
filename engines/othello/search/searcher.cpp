#include "engines/othello/search/searcher.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "engines/othello/eval/evaluation.h"
#include "engines/othello/search/midgame.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace {

// Solving these takes microseconds, so there is always time for it.
constexpr int kTrivialEmpties = 6;
// Smaller searches end before a thread has woken.
constexpr int kMinDepthForThreads = 7;
// A forced move is searched this deep for its score, however much time there is.
constexpr int kDepthOfForcedMove = 4;

std::size_t midgame_megabytes(const Settings& settings) {
  return settings.hash_megabytes * settings.midgame_hash_percent / 100;
}

SearchResult result_before_pass(const SearchResult& next) {
  ScoredLine line = next.lines.front();
  line.moves.insert(line.moves.begin(), Move::pass());
  line.score = -line.score;
  return result_of({line}, next.nodes, next.time);
}

}  // namespace

SearchResult result_of(std::vector<ScoredLine> lines, std::uint64_t nodes, Milliseconds time) {
  const ScoredLine& best = lines.front();
  return {best.moves.front(), best.score, best.exact, nodes, time, std::move(lines)};
}

// Iterative deepening and MultiPV, for one position in which the side to move has a move.
class Searcher::RootSearch {
 public:
  RootSearch(Searcher& searcher, const Discs& discs, int line_count, SearchControl& control,
             OnProgress on_progress = {})
      : searcher_(searcher),
        discs_(discs),
        control_(control),
        on_progress_(std::move(on_progress)),
        lines_(std::clamp(line_count, 1, discs.playable().count())) {
    searcher.midgame_is_used_ = true;
    searcher.midgame_.shared.table.new_search();
  }

  SearchResult run() {
    const int empties = discs_.empties().count();
    const int max_depth = std::clamp(control_.limits().depth.value_or(empties), 1, Board::kCellCount);
    if (empties <= std::min(kTrivialEmpties, kSolverPasses.back().max_empties(max_depth))) {
      solve(kSolverPasses.back().confidence, nullptr);
      return result();
    }
    // On the same time the midgame search chooses better than the solver's first pass, even near the end of the game.
    const SolverPass& first = kSolverPasses.front();
    const int solver_depth = empties <= first.max_empties(max_depth) ? empties - first.lead : max_depth;
    if (!deepen(std::min(max_depth, empties), solver_depth)) return result();
    for (const SolverPass& pass : std::span(kSolverPasses).subspan(best().depth == empties ? 1 : 0)) {
      if (empties > pass.max_empties(max_depth) || !may_start(1) || !solve(pass.confidence, &control_)) break;
    }
    return result();
  }

  // False where the limits ended it. A one-sided position goes no deeper than `one_sided_depth`.
  bool deepen(int last_depth, int one_sided_depth = Board::kCellCount) {
    // No limit stops the first iteration, which takes microseconds and gives a legal move.
    iterate(1, nullptr);
    for (int depth = 2; depth <= last_depth; ++depth) {
      if (depth > one_sided_depth && std::ranges::any_of(lines_, is_one_sided, &ScoredLine::score)) break;
      if (!may_start(depth) || !iterate(depth, &control_)) return false;
    }
    return true;
  }

  const ScoredLine& best() const { return lines_.front(); }
  std::uint64_t nodes() const { return nodes_; }

 private:
  SearchResult result() const { return result_of(lines_, nodes_, control_.elapsed()); }

  bool may_start(int depth) {
    const bool is_forced = control_.saves_time() && !discs_.playable().more_than_one();
    return control_.may_start(depth, nodes_) && (!is_forced || best().depth < kDepthOfForcedMove);
  }

  // MultiPV: each line is the best of the moves that the lines before it have left.
  bool iterate(int depth, SearchControl* control) {
    std::vector<ScoredLine> lines;
    Squares moves = discs_.playable();
    while (lines.size() < lines_.size()) {
      const ScoredMove best_move = search_in_parallel(moves, depth, guess_among(moves), control);
      const bool is_stopped = control != nullptr && control->stopped();
      // A single line may take the better move of an unfinished iteration. Several must stay comparable.
      if (is_stopped && (lines_.size() > 1 || best_move.move == best().moves.front())) return false;
      lines.push_back(
          {principal_variation(searcher_.midgame_.shared, discs_, best_move.move, depth), best_move.score, depth});
      moves ^= Squares(best_move.move.square());
    }
    publish(std::move(lines));
    return control == nullptr || !control->stopped();
  }

  bool solve(int confidence, SearchControl* control) {
    searcher_.solver_is_used_ = true;
    std::vector<ScoredLine> lines;
    Squares moves = discs_.playable();
    while (lines.size() < lines_.size()) {
      const ScoredMove guess = guess_among(moves);
      const Solution solution = searcher_.solver_.solve(
          discs_, {.guess = guess.move.is_pass() ? std::nullopt : std::optional(guess.score / kDisc),
                   .first_move = guess.move,
                   .confidence = confidence,
                   .excluded = discs_.playable() - moves,
                   .control = control,
                   .spent_nodes = nodes_});
      nodes_ += solution.nodes;
      if (solution.confidence < confidence) return false;
      lines.push_back({searcher_.solver_.principal_variation(discs_, solution.move), solution.score * kDisc,
                       discs_.empties().count(), solution.confidence, solution.exact()});
      moves ^= Squares(solution.move.square());
    }
    publish(std::move(lines));
    return true;
  }

  ScoredMove guess_among(Squares moves) const {
    for (const ScoredLine& line : lines_) {
      if (!line.moves.empty() && moves.contains(line.moves.front().square())) return {line.moves.front(), line.score};
    }
    return {.score = 0};
  }

  // All threads search the same tree, and the first to finish stops the others.
  ScoredMove search_in_parallel(Squares moves, int depth, ScoredMove guess, SearchControl* control) {
    Midgame& midgame = searcher_.midgame_;
    const int threads = depth >= kMinDepthForThreads ? searcher_.pool_.size() : 1;
    ScoredMove finished;
    ScoredMove unfinished;
    alignas(64) std::atomic<bool> stop = false;
    const auto search_on = [&](int thread) {
      Worker& worker = midgame.workers[thread];
      // Only one thread watches the limits.
      worker.should_stop = [&, watched = thread == 0 ? control : nullptr] {
        if (watched != nullptr && watched->should_stop(worker.nodes)) stop.store(true, std::memory_order_relaxed);
        return stop.load(std::memory_order_relaxed);
      };
      worker.is_parallel = threads > 1;
      worker.nodes = thread == 0 ? nodes_ : 0;
      const ScoredMove best_move = aspiration_search(worker, discs_, moves, depth, guess);
      if (!stop.exchange(true)) finished = best_move;
      if (thread == 0) unfinished = best_move;
    };
    threads > 1 ? searcher_.pool_.run(search_on) : search_on(0);
    nodes_ = 0;
    for (int thread = 0; thread < threads; ++thread) nodes_ += midgame.workers[thread].nodes;
    return finished.move.is_pass() ? unfinished : finished;
  }

  void publish(std::vector<ScoredLine> lines) {
    // A selective search may find a later move better than the one that it called best.
    lines_.clear();
    for (ScoredLine& line : lines) {
      const auto place = std::ranges::upper_bound(lines_, line.score, std::greater(), &ScoredLine::score);
      lines_.insert(place, std::move(line));
    }
    if (on_progress_) on_progress_(result());
  }

  Searcher& searcher_;
  Discs discs_;
  SearchControl& control_;
  OnProgress on_progress_;
  std::vector<ScoredLine> lines_;
  std::uint64_t nodes_ = 1;
};

Searcher::Searcher(const Settings& settings, Pruning pruning)
    : weights_(settings.weights),
      pool_(settings.threads),
      midgame_(net(), settings.threads, midgame_megabytes(settings)),
      solver_(midgame_, pool_, settings.hash_megabytes - midgame_megabytes(settings)) {
  for (Worker& worker : midgame_.workers) worker.selective = pruning == Pruning::kProbCut;
}

SearchResult Searcher::analyze(const Discs& discs, int line_count, SearchControl& control,
                               const OnProgress& on_progress) {
  if (discs.is_over()) return solve(discs, {}, control).result();
  if (discs.playable().any()) return RootSearch(*this, discs, line_count, control, on_progress).run();
  const auto report = [&](const SearchResult& next) {
    if (on_progress) on_progress(result_before_pass(next));
  };
  return result_before_pass(RootSearch(*this, discs.after_pass(), 1, control, report).run());
}

Solution Searcher::solve(const Discs& discs, const SolveOptions& options, SearchControl& control) {
  solver_is_used_ = midgame_is_used_ = true;
  midgame_.shared.table.new_search();
  const int widest = options.win_loss_draw ? 1 : kMaxScore;
  Solution solution = solver_.solve(discs, {.alpha = -widest,
                                            .beta = widest,
                                            .guess = options.guess,
                                            .confidence = options.confidence,
                                            .control = &control});
  solution.time = control.elapsed();
  return solution;
}

SearchResult Searcher::estimate(const Discs& discs, int depth, SearchControl& control) {
  if (depth >= discs.empties().count() || discs.is_over()) return solve(discs, {}, control).result();
  if (depth <= 0) return {.score = evaluate(net(), discs), .nodes = 1};
  if (discs.playable().empty()) {
    const SearchResult next = estimate(discs.after_pass(), depth, control);
    return {.score = -next.score, .nodes = next.nodes};
  }
  RootSearch search(*this, discs, 1, control);
  search.deepen(depth);
  return {.move = search.best().moves.front(), .score = search.best().score, .nodes = search.nodes()};
}

void Searcher::clear() {
  if (std::exchange(solver_is_used_, false)) solver_.clear();
  if (std::exchange(midgame_is_used_, false)) midgame_.clear();
}

const Net& Searcher::net() const { return weights_ ? *weights_ : built_in_net(); }

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
