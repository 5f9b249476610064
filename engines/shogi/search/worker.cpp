#include "engines/shogi/search/worker.h"

#include <algorithm>

#include "engines/shogi/rules/legality.h"
#include "engines/shogi/search/mate_in_one.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

constexpr std::uint64_t kNodesOfFirstIteration = 4000;
constexpr std::uint64_t kNodesPerHelperReport = 256;

}  // namespace

Worker::Worker(std::shared_ptr<const Network> network, SearchTable& table)
    : table_(table), evaluator_(std::move(network)), nodes_by_ply_(kMaxPly + 1) {}

void Worker::clear() {
  move_history_.clear();
  correction_.clear();
}

void Worker::start(const SearchTask& task) {
  task_ = &task;
  parameters_ = task.options.parameters;
  policy_ = task.options.policy;
  observer_ = task.options.observer;
  rules_ = task.options.rules;
  game_history_ = task.game.history();
  boards_about_to_repeat_ = game_history_.boards_about_to_repeat();
  nodes_ = 0;
  min_nodes_ = kNodesOfFirstIteration;
  selective_depth_ = 0;
  stopped_ = false;

  nodes_by_ply_[0].position = &task.game.position();
  nodes_by_ply_[0].blocks = BlockKeys(task.game.position());
  nodes_by_ply_[0].recent = {};
  for (const Move move : task.game.moves()) nodes_by_ply_[0].recent = {move, nodes_by_ply_[0].recent.last};
  evaluator_.set_root(task.game.position());
  nodes_by_ply_[0].static_score = evaluator_.score(0);
}

std::vector<Worker::RankedMove> Worker::root_moves() {
  const std::vector<Move>& allowed = task_->options.root_moves;
  std::vector<RankedMove> moves;
  const NodeContext context = context_at(0, kMaxPly, nodes_by_ply_[0].static_score, NodeType::kPv, {});
  MovePicker picker(position_at(0), context, policy_, move_history_, probe(0).move, nodes_by_ply_[0].moves);
  while (const Move move = picker.next(parameters_.capture_limit)) {
    if (allowed.empty() || std::ranges::count(allowed, move) > 0) moves.push_back({move, picker.surprise()});
  }
  // Below the root, a mate in one is found before any move is pruned.
  const Move mate = position_at(0).in_check() ? Move::none() : find_mate_in_one(position_at(0));
  if (const auto found = std::ranges::find(moves, mate, &RankedMove::move); found != moves.end())
    found->surprise = kMinSurprise;
  // The picker leaves out moves that decline a free promotion.
  for (const Move move : allowed) {
    if (std::ranges::count(moves, move, &RankedMove::move) == 0) moves.push_back({move});
  }
  return moves;
}

Position Worker::position_after(int ply, Move move) const {
  const Position& position = position_at(ply);
  if (!move) {
    Position passed = position;
    passed.pass();
    table_.prefetch(passed.key());
    return passed;
  }
  table_.prefetch(position.key_after(move));
  return position.after(move);
}

Worker::Child::Child(Worker& worker, int ply, Move move, int surprise)
    : worker_(worker), position_(worker.position_after(ply, move)) {
  if (move) {
    worker.game_history_.push(position_);
  } else {
    worker.game_history_.push_after_pass(position_);
  }
  Node& node = worker.nodes_by_ply_[ply + 1];
  node.position = &position_;
  node.recent = {move, worker.nodes_by_ply_[ply].recent.last};
  node.blocks = worker.nodes_by_ply_[ply].blocks;
  if (move) node.blocks.play(worker.position_at(ply), move, position_);
  node.best_line.clear();
  node.static_score = kNoScore;
  node.last_surprise = surprise;
  node.last_victim = move ? worker.position_at(ply).at(move.to()).type() : kNone;
  // Most nodes need it, and the table's entry is still on its way from memory.
  worker.evaluator_.set(ply + 1, position_, move);
  worker.selective_depth_ = std::max(worker.selective_depth_, ply + 1);
  worker.count_node();
}

void Worker::count_node() {
  SearchTask::Shared& shared = task_->shared;
  ++nodes_;
  if (task_->control != nullptr) {
    stopped_ = nodes_ >= min_nodes_ &&
               task_->control->should_stop(nodes_ + shared.other_nodes.load(std::memory_order_relaxed));
  } else if (nodes_ % kNodesPerHelperReport == 0) {
    shared.other_nodes.fetch_add(kNodesPerHelperReport, std::memory_order_relaxed);
    stopped_ = shared.stop.load(std::memory_order_relaxed);
  }
}

// The score where the rules end the game, other than by mate.
std::optional<Score> Worker::score_by_rule(int ply) {
  const Position& position = position_at(ply);
  // Whoever repeats a position of the search could go on doing so. One of the game may have been a mistake.
  Repetition repetition = Repetition::kNone;
  if (game_history_.board_recurs(ply)) {
    repetition = game_history_.repetition(/*occurrences=*/2, ply);
    if (repetition == Repetition::kNone) repetition = game_history_.hand_superiority(ply);
  }
  if (repetition == Repetition::kNone && std::ranges::count(boards_about_to_repeat_, position.board_key()) > 0)
    repetition = game_history_.repetition();
  if (repetition == Repetition::kDraw) return 0;
  if (repetition != Repetition::kNone) return repetition == Repetition::kWin ? kWinByRule : -kWinByRule;

  if (rules_.move_limit != 0 && position.move_number() > rules_.move_limit)
    return rules_.last_move_may_mate && position.legal_moves().empty() ? ply - kMateScore : 0;
  if (may_declare_win(position, rules_.entering_king)) return kMateScore - ply - 1;
  if (ply == kMaxPly - 1) return evaluator_.score(ply);
  return std::nullopt;
}

std::optional<Score> Worker::immediate_win(int ply) {
  const Position& position = position_at(ply);
  if (position.in_check() || position.move_number() > last_mating_move(rules_)) return std::nullopt;
  const Move mate = find_mate_in_one(position);
  if (!mate || overlooks(ply, mate)) return std::nullopt;
  nodes_by_ply_[ply].best_line.clear();
  nodes_by_ply_[ply].best_line.push_back(mate);
  return kMateScore - ply - 1;
}

void Worker::evaluate(int ply, NodeInfo& info) {
  const Position& position = position_at(ply);
  Score& score = nodes_by_ply_[ply].static_score;
  if (position.in_check()) {
    score = -nodes_by_ply_[ply - 1].static_score;
    return;
  }
  info.features = Correction::features_of(position, nodes_by_ply_[ply].blocks, nodes_by_ply_[ply].recent);
  correction_.prefetch(info.features);
  info.net_score = info.entry.static_score != kNoScore ? info.entry.static_score : evaluator_.score(ply);
  score = std::clamp(info.net_score + correction_.of(info.features), -kMaxEvaluation, kMaxEvaluation);
}

TtEntry Worker::probe(int ply) const {
  const Position& position = position_at(ply);
  TtEntry entry = table_.probe(position.key()).value_or(TtEntry());
  // The key does not know the move number, and a mate may now come too late.
  if (is_mate(entry.score) &&
      position.move_number() + std::abs(plies_to_mate(entry.score)) - 1 > last_mating_move(rules_))
    entry.bound = Bound::kNone;
  entry.score = static_cast<std::int16_t>(delayed(entry.score, ply));
  if (entry.move && !is_legal(position, entry.move)) return {};
  return entry;
}

void Worker::store(int ply, int depth, Score score, Bound bound, Move move, const NodeInfo& info) {
  // A result from a much shallower search is worth less than what it would replace.
  if (2 * depth < info.entry.depth) return;
  table_.store(position_at(ply).key(), {.move = move ? move : info.entry.move,
                                        .score = static_cast<std::int16_t>(delayed(score, -ply)),
                                        .static_score = static_cast<std::int16_t>(info.net_score),
                                        .depth = static_cast<std::uint8_t>(depth),
                                        .bound = bound});
}

NodeContext Worker::context_at(int ply, int depth, Score alpha, NodeType type, const NodeInfo& info) const {
  const Node& node = nodes_by_ply_[ply];
  const TtEntry& entry = info.entry;
  return {.recent = node.recent,
          .blocks = node.blocks,
          .type = type,
          .depth = depth,
          .alpha = alpha,
          .deficit = alpha - node.static_score,
          .table_deficit = entry.bound == Bound::kNone ? 0 : alpha - entry.score,
          .table_bound = entry.bound,
          .table_lag = depth - entry.depth,
          .trend = ply >= 2 ? node.static_score - nodes_by_ply_[ply - 2].static_score : 0,
          .correction = info.net_score == kNoScore ? 0 : node.static_score - info.net_score,
          .last_surprise = node.last_surprise,
          .last_victim = node.last_victim};
}

void Worker::extend_best_line(int ply, Move move) {
  Line& line = nodes_by_ply_[ply].best_line;
  line.clear();
  line.push_back(move);
  for (const Move later : nodes_by_ply_[ply + 1].best_line) line.push_back(later);
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
