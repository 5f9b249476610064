#include "engines/shogi/search/search.h"

#include <algorithm>
#include <bit>
#include <memory>

#include "engines/shogi/eval/evaluate.h"
#include "engines/shogi/search/exchange.h"
#include "engines/shogi/search/move_picker.h"
#include "engines/shogi/search/parameters.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

constexpr int kMaxDepth = kMaxPly - 8;

Score to_table(Score score, int ply) { return is_mate(score) ? score + (score > 0 ? ply : -ply) : score; }
Score from_table(Score score, int ply) { return to_table(score, -ply); }

bool settles(Bound bound, Score score, Score beta) {
  return bound == Bound::kExact || bound == (score >= beta ? Bound::kLower : Bound::kUpper);
}

int late_move_reduction(int depth, int move_count, bool on_pv) {
  if (depth < kParameters.reduction_depth || move_count <= kParameters.unreduced_moves) return 0;
  const auto log2 = [](int value) { return static_cast<int>(std::bit_width(static_cast<unsigned>(value))) - 1; };
  return std::clamp(1 + log2(depth) * log2(move_count) / 5 - (on_pv ? 1 : 0), 0, depth - 2);
}

class Searcher {
 public:
  Searcher(const GameLine& game, SearchTable& table, SearchControl& control, std::span<const Move> root_moves)
      : root_(game.position()), history_(game.history()), table_(table), control_(control), root_moves_(root_moves) {}

  SearchResult deepen(const OnProgress& report) {
    const Moves legal = root_.legal_moves();
    if (legal.empty()) return {.score = -kMate};
    result_.line = {root_moves_.empty() ? legal[0] : root_moves_[0]};
    table_.start_search();
    for (depth_ = 1; depth_ <= kMaxDepth && (depth_ == 1 || control_.may_start(depth_, nodes_)); ++depth_) {
      alpha_beta(root_, depth_, -kInfinity, kInfinity, /*ply=*/0);
      result_.nodes = nodes_;
      if (report && result_.depth > 0) report(result_);
      // Pruning can hide a shorter mate from a search that is only just deep enough.
      const bool mate_is_certain = is_mate(result_.score) && depth_ >= 2 * std::abs(plies_to_mate(result_.score)) + 2;
      if (mate_is_certain || (legal.size() == 1 && control_.saves_time())) break;
    }
    return result_;
  }

 private:
  // What belongs to one ply of the current line. It is kept here because a thread's stack may be small.
  struct Frame {
    std::optional<MovePicker> picker;
    MoveList<Move, kMaxPly + 1> line;
    MoveList<Move, 64> failed_quiets;
    Killers killers{};
    bool passed = false;
  };

  Score alpha_beta(const Position& position, int depth, Score alpha, Score beta, int ply) {
    Frame& frame = frames_[ply];
    frame.line.clear();
    if (ply > 0) {
      if (const std::optional<Score> score = repetition_score()) return *score;
      // No line from here beats a mate that is already in hand.
      alpha = std::max(alpha, ply - kMate);
      beta = std::min(beta, kMate - ply - 1);
      if (alpha >= beta) return alpha;
    }
    if (depth <= 0 || ply >= kMaxDepth) return quiesce(position, alpha, beta, ply, /*plies_in=*/0, Square(0));
    if (must_stop(ply)) return 0;

    const bool on_pv = beta - alpha > 1;
    const std::optional<SearchEntry> entry = table_.find(position.key());
    if (entry && !on_pv && entry->depth >= depth && settles(entry->bound, from_table(entry->score, ply), beta)) {
      return from_table(entry->score, ply);
    }

    const Score evaluation = entry ? entry->evaluation : evaluate(position);
    // A side in check may have no safe move, so its static score promises nothing.
    if (!on_pv && !position.in_check() && evaluation >= beta && !is_decisive(beta)) {
      if (depth <= kParameters.futility_depth && evaluation - kParameters.futility_per_ply * depth >= beta) {
        return evaluation;
      }
      if (passing_holds(position, depth, beta, ply)) return beta;
    }

    const Move first = ply == 0 && result_.depth > 0 ? result_.line[0] : entry ? entry->move : Move::none();
    const auto [best, best_move] = try_moves(position, first, depth, alpha, beta, ply);
    if (aborted_) return 0;
    // A choice among some of the root's moves says nothing about the position.
    if (ply > 0 || root_moves_.empty()) {
      const Bound bound = best >= beta ? Bound::kLower : best > alpha ? Bound::kExact : Bound::kUpper;
      table_.store(position.key(), {best_move ? best_move : first, static_cast<std::int16_t>(to_table(best, ply)),
                                    static_cast<std::int16_t>(evaluation), static_cast<std::uint8_t>(depth), bound});
    }
    return best;
  }

  // The best score, and its move if that raised alpha.
  std::pair<Score, Move> try_moves(const Position& position, Move first, int depth, Score alpha, Score beta, int ply) {
    Frame& frame = frames_[ply];
    MovePicker& picker = frame.picker.emplace(position, MoveKind::kAll, quiet_history_, first, frame.killers);
    frame.failed_quiets.clear();
    const bool on_pv = beta - alpha > 1;
    // Having no move loses in shogi, in check or not.
    Score best = ply - kMate;
    Move best_move = Move::none();
    int move_count = 0;
    while (const Move move = picker.next()) {
      if (ply == 0 && !root_moves_.empty() && std::ranges::find(root_moves_, move) == root_moves_.end()) continue;
      const Position next = position.after(move);
      const bool quiet = !position.at(move.to()) && !move.promotes();
      const bool calm = quiet && !position.in_check() && !next.in_check();
      ++move_count;
      if (calm && ply > 0 && !is_decisive(best) && is_hopeless(position, move, depth, move_count)) continue;
      table_.prefetch(next.key());

      // Sacrificial checks are endless in shogi, so only sound ones are followed further.
      const bool extended = next.in_check() && ply < 2 * depth_ && exchange_gains(position, move, 0);
      const int reduction = calm ? late_move_reduction(depth, move_count, on_pv) : 0;
      const Score score = score_move(next, depth - (extended ? 0 : 1), reduction, alpha, beta, ply, move_count == 1);
      if (aborted_) break;

      best = std::max(best, score);
      if (score > alpha) {
        alpha = score;
        best_move = move;
        if (on_pv) extend_line(move, score, ply);
      }
      if (score >= beta) {
        if (quiet) reward_cutoff(position, move, depth, frame);
        break;
      }
      if (quiet && !frame.failed_quiets.full()) frame.failed_quiets.push_back(move);
    }
    return {best, best_move};
  }

  // Principal variation search: a later move must first show, cheaply, that it beats alpha at all.
  Score score_move(const Position& next, int depth, int reduction, Score alpha, Score beta, int ply, bool is_first) {
    const auto score_within = [&](int plies, Score upper) { return -alpha_beta(next, plies, -upper, -alpha, ply + 1); };
    history_.push(next);
    Score score = score_within(depth - reduction, is_first ? beta : alpha + 1);
    if (!is_first && score > alpha && reduction > 0) score = score_within(depth, alpha + 1);
    if (!is_first && score > alpha && beta - alpha > 1) score = score_within(depth, beta);
    history_.pop();
    return score;
  }

  // Null move pruning. Zugzwang hardly exists in a game with drops.
  bool passing_holds(const Position& position, int depth, Score beta, int ply) {
    if (depth < kParameters.null_move_depth || frames_[ply - 1].passed) return false;
    Position next = position;
    next.pass();
    const int reduction = kParameters.null_move_reduction + depth / kParameters.null_move_plies_per_extra_reduction;
    history_.push_after_pass(next);
    frames_[ply].passed = true;
    const Score score = -alpha_beta(next, depth - reduction, -beta, 1 - beta, ply + 1);
    frames_[ply].passed = false;
    history_.pop();
    return score >= beta;
  }

  static bool is_hopeless(const Position& position, Move move, int depth, int move_count) {
    if (depth > kParameters.pruning_depth) return false;
    return move_count >
               kParameters.quiet_moves_at_depth_zero + kParameters.quiet_moves_per_depth_squared * depth * depth ||
           !exchange_gains(position, move, -kParameters.exchange_loss_per_ply * depth * depth);
  }

  // Follows captures, and answers to check, until the static score can be trusted.
  Score quiesce(const Position& position, Score alpha, Score beta, int ply, int plies_in, Square last_target) {
    if (must_stop(ply)) return 0;
    if (ply >= kMaxPly - 1) return evaluate(position);
    const bool in_check = position.in_check();
    const Score standing = in_check ? ply - kMate : evaluate(position);
    if (standing >= beta) return standing;

    MovePicker& picker = frames_[ply].picker.emplace(position, in_check ? MoveKind::kAll : MoveKind::kCaptures,
                                                     quiet_history_, Move::none(), Killers{});
    Score best = standing;
    while (const Move move = picker.next()) {
      alpha = std::max(alpha, best);
      const PieceType captured = position.at(move.to()).type();
      // One escape is enough to show that a check is no mate.
      if (in_check && captured == kNone && !is_mate(best)) continue;
      if (!in_check) {
        if (plies_in >= kParameters.quiescence_free_plies && move.to() != last_target) continue;
        const bool too_small = standing + capture_value(captured) + kParameters.quiescence_margin <= alpha;
        if ((too_small && !move.promotes()) || !exchange_gains(position, move, 0)) continue;
      }
      best = std::max(best, -quiesce(position.after(move), -beta, -alpha, ply + 1, plies_in + 1, move.to()));
      if (best >= beta || aborted_) break;
    }
    return best;
  }

  // Whatever can be repeated once can be repeated until the game ends.
  std::optional<Score> repetition_score() const {
    switch (history_.repetition(/*occurrences=*/2, kParameters.repetition_plies)) {
      case Repetition::kDraw:
        return 0;
      case Repetition::kWin:
        return kWinByRule;
      case Repetition::kLoss:
        return -kWinByRule;
      default:
        return std::nullopt;
    }
  }

  void reward_cutoff(const Position& position, Move move, int depth, Frame& frame) {
    if (frame.killers[0] != move) frame.killers = {move, frame.killers[0]};
    const int bonus = std::min(kParameters.history_bonus_per_ply * depth, kParameters.most_history_bonus);
    quiet_history_.reward(position, move, bonus);
    for (const Move failed : frame.failed_quiets) quiet_history_.reward(position, failed, -bonus);
  }

  // At the root the last iteration's move is searched first, so a move that beats it counts even if time runs out.
  void extend_line(Move move, Score score, int ply) {
    auto& line = frames_[ply].line;
    line.clear();
    line.push_back(move);
    for (const Move reply : frames_[ply + 1].line) line.push_back(reply);
    if (ply == 0) result_ = {depth_, selective_depth_, score, nodes_, {line.begin(), line.end()}};
  }

  // Counts a node.
  bool must_stop(int ply) {
    aborted_ = aborted_ || ((depth_ > 1 || nodes_ >= kParameters.least_nodes) && control_.should_stop(nodes_));
    if (aborted_) return true;
    ++nodes_;
    selective_depth_ = std::max(selective_depth_, ply);
    return false;
  }

  const Position& root_;
  History history_;
  SearchTable& table_;
  SearchControl& control_;
  std::span<const Move> root_moves_;

  std::array<Frame, kMaxPly + 1> frames_;
  QuietHistory quiet_history_;
  SearchResult result_;
  std::uint64_t nodes_ = 0;
  int depth_ = 0;
  int selective_depth_ = 0;
  bool aborted_ = false;
};

}  // namespace

SearchResult search(const GameLine& game, SearchTable& table, SearchControl& control, const OnProgress& report,
                    std::span<const Move> root_moves) {
  return std::make_unique<Searcher>(game, table, control, root_moves)->deepen(report);
}

}  // namespace sanban::shogi::inline SANBAN_ISA
