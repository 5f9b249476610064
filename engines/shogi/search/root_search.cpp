#include "engines/shogi/search/root_search.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "engines/shogi/search/mate_probe.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

constexpr int kMaxDepth = 100;
// Of the nodes, for all moves but the best.
constexpr double kUsualRivalsShare = 0.45;

struct RootMove {
  Worker::RankedMove ranked;
  Score penalty;  // From the skill.
  ScoredLine line;
  std::uint64_t nodes = 0;
  bool is_refuted = false;  // By the mate solver, so it is not searched again.

  bool is_lost() const { return line.score < -kMaxEvaluation; }
  // What the moves are compared by. Noise never hides a forced result.
  Score merit() const { return is_decisive(line.score) ? line.score : line.score - penalty; }
  // The score that it must beat to be better than `other`.
  Score score_to_beat(const RootMove& other) const {
    return is_decisive(other.line.score) ? other.line.score : std::min(other.merit() + penalty, kMaxEvaluation);
  }
};

class RootSearch {
 public:
  RootSearch(Worker& worker, const SearchTask& task) : worker_(worker), task_(task) {
    worker.start(task);
    for (const Worker::RankedMove& ranked : worker.root_moves()) {
      moves_.push_back({ranked, task.options.skill.penalty(ranked.move, task.options.seed), {.moves = {ranked.move}}});
    }
    line_count_ = std::min<std::size_t>(task.options.lines, moves_.size());
  }

  SearchResult run() {
    for (int depth = 1; depth <= kMaxDepth; ++depth) {
      const Score score_before = moves_.front().line.score;
      iterate(depth);
      worker_.finish_first_iteration();
      if (worker_.stopped()) break;
      if (task_.control == nullptr) continue;
      consult_mate_solver(depth);
      if (task_.options.report) task_.options.report(result());
      if (plays_solvers_mate() || is_settled(depth) || nodes() >= task_.options.skill.soft_nodes) break;
      if (!task_.control->may_start(depth + 1, nodes(), time_scale(score_before))) break;
    }
    return result();
  }

 private:
  // The first moves get exact scores, and stay sorted. Each later one only has to be shown no better than the last.
  void iterate(int depth) {
    for (auto move = moves_.begin(); move != moves_.end() && !worker_.stopped(); ++move) {
      const auto sorted_end = std::min(move, moves_.begin() + line_count_);
      const Score floor = sorted_end < moves_.begin() + line_count_ ? -kInfinity : move->score_to_beat(sorted_end[-1]);
      const std::uint64_t nodes_before = worker_.nodes();
      const bool was_lost = move->is_lost();
      const bool is_among_best = examine(*move, depth, floor);
      move->nodes += worker_.nodes() - nodes_before;
      if (move == moves_.begin() && move->is_lost() && !was_lost) return replace_best(depth);
      if (!is_among_best) continue;
      const auto place =
          std::ranges::upper_bound(moves_.begin(), sorted_end, move->merit(), std::greater(), &RootMove::merit);
      std::rotate(place, move, move + 1);
    }
  }

  // The best move has turned out to lose. A deep search against that score prunes next to nothing, and time could run
  // out before it finds a better move, so the others start again from depth 1.
  void replace_best(int depth) {
    // A stop may come at once, and then the longest known loss is the answer.
    const auto longest = std::ranges::max_element(
        moves_, {}, [](const RootMove& move) { return move.is_lost() ? move.line.score : -kInfinity; });
    std::rotate(moves_.begin(), longest, longest + 1);
    for (int again = 1; again <= depth; ++again) iterate(again);
  }

  // Whether the move beats `floor`. If so, its line is brought up to date.
  bool examine(RootMove& move, int depth, Score floor) {
    if (move.is_refuted) move.line.depth = std::max(move.line.depth, depth);
    // A shallower search must not revive a lost move.
    if (move.is_lost() && depth <= move.line.depth) return move.line.score > floor;
    const bool is_challenger = floor != -kInfinity;
    if (is_challenger && task_.options.prunes_root && floor >= -kMaxEvaluation &&
        move.ranked.surprise > task_.options.parameters.surprise_limit_at(depth))
      return false;
    if (is_challenger && (!worker_.root_move_beats(move.ranked, depth, floor) || worker_.stopped())) return false;

    // An aspiration window around the expected score, which grows on the side that fails.
    const Score expected = is_challenger ? floor : move.line.score;
    Score width = depth == 1 || is_decisive(expected) ? 2 * kInfinity : task_.options.parameters.aspiration_window;
    Score alpha = std::max(expected - width, floor);
    Score beta = std::min(expected + width, kInfinity);
    for (bool has_beaten_floor = false;; width *= 2) {
      const Score score = worker_.search_root_move(move.ranked.move, depth, alpha, beta);
      if (worker_.stopped()) return has_beaten_floor;
      if (score <= floor) return false;
      if (score <= alpha) {
        // A falling score may be the first sign of a mate, which the solver sees sooner.
        if (&move == moves_.data() && refute(move, depth)) return true;
        alpha = std::max(score - width, floor);
        continue;
      }
      take_line(move, depth, score);
      if (score < beta) return true;
      has_beaten_floor = true;
      beta = std::min(score + width, kInfinity);
    }
  }

  void take_line(RootMove& move, int depth, Score score) const {
    move.ranked.surprise = 0;  // A move that was once best is not reduced again.
    move.line = {depth, score, {move.ranked.move}};
    move.line.moves.insert(move.line.moves.end(), worker_.best_line().begin(), worker_.best_line().end());
  }

  void consult_mate_solver(int depth) {
    MateProbe* const probe = task_.options.mate_probe;
    if (probe == nullptr) return;
    task_.shared.other_nodes += probe->advance(worker_.nodes(), nodes(), *task_.control);
    while (!probe->mate() && !worker_.stopped() && refute(moves_.front(), depth)) replace_best(depth);
  }

  // An analysis goes on after the solver's proof, for the other lines and for quicker mates.
  bool plays_solvers_mate() const {
    const MateProbe* const probe = task_.options.mate_probe;
    if (probe == nullptr || !probe->mate() || line_count_ > 1 || task_.control->limits().infinite) return false;
    // The solver knows only checks, so an earlier search may have announced a quicker mate.
    return !worker_.root_is_known_to_beat(std::max(probe->mate()->score, moves_.front().line.score));
  }

  // Whether the mate solver shows that the move loses. If so, that is its line.
  bool refute(RootMove& move, int depth) {
    MateProbe* const probe = task_.control != nullptr ? task_.options.mate_probe : nullptr;
    if (probe == nullptr || is_decisive(move.line.score)) return false;
    const std::uint64_t nodes_before = probe->nodes();
    std::optional<ScoredLine> loss = probe->refute(move.ranked.move, worker_.nodes(), nodes(), *task_.control);
    task_.shared.other_nodes += probe->nodes() - nodes_before;
    if (!loss) return false;
    move.line = {depth, loss->score, std::move(loss->moves)};
    move.is_refuted = true;
    task_.shared.refuted_moves.push_back(move.ranked.move);
    return true;
  }

  // Whether more depth cannot change the choice.
  bool is_settled(int depth) const {
    if (moves_.size() == 1 && task_.control->saves_time()) return true;
    return std::all_of(moves_.begin(), moves_.begin() + line_count_, [depth](const RootMove& move) {
      // Reductions may still hide a shorter mate until the depth is well past its length.
      return is_mate(move.line.score) && depth >= 2 * std::abs(plies_to_mate(move.line.score)) + 4;
    });
  }

  // A choice is hard where other moves take long to refute, or the score falls.
  double time_scale(Score score_before) const {
    const RootMove& best = moves_.front();
    const double rivals_share = 1 - static_cast<double>(best.nodes) / static_cast<double>(worker_.nodes() + 1);
    const double fall = std::clamp((score_before - best.line.score) / 200.0, 0.0, 0.6);
    return 1 + (2 * (rivals_share - kUsualRivalsShare) + fall) * task_.options.parameters.time_swing / 100;
  }

  std::uint64_t nodes() const { return worker_.nodes() + task_.shared.other_nodes; }

  SearchResult result() const {
    SearchResult result{.selective_depth = worker_.selective_depth(), .nodes = nodes()};
    // An iteration that was cut short leaves old and new scores side by side.
    std::vector<RootMove> best(moves_.begin(), moves_.begin() + line_count_);
    std::ranges::stable_sort(best, std::greater(), &RootMove::merit);
    for (RootMove& move : best) result.lines.push_back(std::move(move.line));
    return result;
  }

  Worker& worker_;
  const SearchTask& task_;
  std::vector<RootMove> moves_;
  std::size_t line_count_;
};

}  // namespace

SearchResult search_root(Worker& worker, const SearchTask& task) { return RootSearch(worker, task).run(); }

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
