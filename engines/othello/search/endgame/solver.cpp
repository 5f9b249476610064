#include "engines/othello/search/endgame/solver.h"

#include <algorithm>
#include <array>
#include <deque>

#include "engines/othello/search/endgame/null_window_search.h"
#include "engines/othello/search/endgame/params.h"
#include "engines/othello/search/midgame.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {
namespace {

// Iterative widening: selective passes find the score and the best moves at a fraction of the cost, and the exact pass
// only checks them.
struct Pass {
  Selectivity selectivity;
  int min_empties;  // Smaller positions are solved sooner without it.
};
constexpr std::array kPasses{Pass{{68, 100}, 17}, Pass{{95, 200}, 22}, Pass{{kNoSelectivity, 0}, 0}};

constexpr int kMaxGuessDepth = 10;

constexpr int even_above(int score) { return score + (score & 1); }

Solution before_pass(Solution next) {
  return {Move::pass(), -next.score, -next.upper, -next.lower, next.confidence, next.nodes};
}

}  // namespace

class Solver::State {
 public:
  State(Midgame& midgame, ThreadPool& threads, std::size_t megabytes)
      : table(megabytes), midgame_(midgame), threads_(threads) {
    for (Worker& worker : midgame.workers) workers.emplace_back(worker, table, threads.size() > 1);
  }

  // The side to move must have a move.
  Solution solve(const Discs& discs, const Options& options) {
    table.new_search();
    Solution solution = first_guess(discs, options);
    for (const auto& [selectivity, min_empties] : kPasses) {
      const bool is_last = selectivity.confidence >= options.confidence;
      if (!is_last && discs.empties().count() < min_empties) continue;
      if (!mtdf(discs, options, selectivity, solution)) break;
      solution.confidence = selectivity.confidence;
      if (is_last) break;
    }
    return solution;
  }

  EndgameTable table;
  std::deque<NullWindowSearch> workers;

 private:
  Solution first_guess(const Discs& discs, const Options& options) {
    const auto guessed = [](Move move, int score, std::uint64_t nodes) {
      return Solution{.move = move, .score = std::clamp(even_above(score), -kMaxScore, kMaxScore), .nodes = nodes};
    };
    if (options.guess && !options.first_move.is_pass()) return guessed(options.first_move, *options.guess, 0);
    Worker& worker = midgame_.workers.front();
    worker.is_parallel = false;
    worker.nodes = 0;
    // No limit stops the first iteration, which gives a legal move.
    worker.should_stop = [] { return false; };
    const Squares moves = discs.playable() - options.excluded;
    ScoredMove best = aspiration_search(worker, discs, moves, 1, {});
    worker.should_stop = [&] {
      return options.control != nullptr && options.control->should_stop(options.spent_nodes + worker.nodes);
    };
    const int last_depth = std::min(discs.empties().count() - kParams.guess_lead, kMaxGuessDepth);
    for (int depth = 2; depth <= last_depth && !worker.should_stop() && !is_one_sided(best.score); ++depth)
      best = aspiration_search(worker, discs, moves, depth, best);
    return guessed(best.move, options.guess.value_or(best.score / kDisc), worker.nodes);
  }

  // MTD(f) (Plaat 1996): each null window search moves one of two bounds, until they meet. False if it was stopped.
  bool mtdf(const Discs& discs, const Options& options, Selectivity selectivity, Solution& solution) {
    int lower = -kMaxScore;
    int upper = kMaxScore;
    while (lower < upper && lower < options.beta && upper > options.alpha) {
      const int min_beta = even_above(std::max(lower, options.alpha) + 1);
      const int threshold = std::max(std::min({solution.score, upper, even_above(options.beta)}), min_beta) - 1;
      const std::optional<ScoredMove> result = null_window_search(
          {discs, discs.playable() - options.excluded, solution.move, threshold, selectivity}, options, solution.nodes);
      if (!result) return false;
      if (result->score > threshold) solution.move = result->move;
      (result->score > threshold ? lower : upper) = result->score;
      solution.score = std::clamp(solution.score, lower, upper);
      if (selectivity.confidence < kNoSelectivity) continue;
      solution.lower = lower;
      solution.upper = upper;
      if (options.excluded.empty()) store(discs, *result, threshold);
    }
    return true;
  }

  // For the search of the position before, which comes next when a game is analysed.
  void store(const Discs& discs, ScoredMove result, int threshold) {
    TtEntry entry = table.probe(discs, discs.hash());
    entry.update(result, threshold, kNoSelectivity);
    table.store(discs.hash(), entry);
  }

  std::optional<ScoredMove> null_window_search(const NullWindowRoot& root, const Options& options,
                                               std::uint64_t& nodes) {
    if (options.control != nullptr && options.control->stopped()) return std::nullopt;
    Ybwc ybwc(options.control, options.spent_nodes + nodes);
    std::optional<ScoredMove> result;
    const auto search_on = [&](int thread) {
      if (thread > 0) return workers[thread].help(root, ybwc);
      result = workers[thread].search_root(root, ybwc);
    };
    if (root.discs.empties().count() > kParams.min_split_empties) {
      threads_.run(search_on);
    } else {
      search_on(0);
    }
    nodes = ybwc.nodes() - options.spent_nodes;
    return result;
  }

  Midgame& midgame_;
  ThreadPool& threads_;
};

Solver::Solver(Midgame& midgame, ThreadPool& threads, std::size_t megabytes)
    : state_(std::make_unique<State>(midgame, threads, megabytes)) {}

Solver::~Solver() = default;

Solution Solver::solve(const Discs& discs, const Options& options) {
  if (discs.playable().any()) return state_->solve(discs, options);
  if (discs.is_over()) {
    const int score = discs.final_score();
    return {Move::pass(), score, score, score, kNoSelectivity, /*nodes=*/1};
  }
  Options next = options;
  next.alpha = -options.beta;
  next.beta = -options.alpha;
  if (options.guess) next.guess = -*options.guess;
  return before_pass(state_->solve(discs.after_pass(), next));
}

std::vector<Move> Solver::principal_variation(const Discs& discs, Move first) const {
  std::vector<Move> moves;
  Discs now = discs;
  for (Move move = first; !now.is_over(); move = state_->table.probe(now, now.hash()).move) {
    const Squares playable = now.playable();
    if (playable.any() && (move.is_pass() || !playable.contains(move.square()))) break;
    moves.push_back(playable.any() ? move : Move::pass());
    now = playable.any() ? now.after(move.square()) : now.after_pass();
  }
  return moves;
}

void Solver::clear() {
  state_->table.clear();
  for (NullWindowSearch& worker : state_->workers) worker.clear();
}

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
