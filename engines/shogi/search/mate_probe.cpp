#include "engines/shogi/search/mate_probe.h"

#include <algorithm>

#include "engines/shogi/search/search.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// A node of df-pn costs about as much as one of alpha-beta, so the probe takes about 3% of the time at most.
constexpr std::uint64_t kSearchNodesPerProbeNode = 32;
// Fewer would not pay for the table, and more would not fit into it.
constexpr std::uint64_t kMinProbeNodes = 256;
constexpr std::uint64_t kMaxProbeNodes = 1'000'000;
constexpr std::size_t kProbeMegabytes = 1;
// Once there is a mate the game is won, and the share no longer matters.
constexpr std::uint64_t kNodesAfterProof = 100'000;
// A stopped solver may still read a line out of its table, and each ply of that counts as a node or two.
constexpr std::uint64_t kNodesAfterStop = 8 * kMaxPly;

GameLine played(GameLine game, Move move) {
  game.play(move);
  return game;
}

}  // namespace

// The opponent's probe, after one move.
struct MateProbe::Reply {
  Reply(GameLine before, const GameRules& rules, Move move)
      : game(played(std::move(before), move)), probe(game, rules, {}, /*expects_mate=*/false) {
    probe.shortens_ = false;
  }

  GameLine game;
  MateProbe probe;
};

MateProbe::MateProbe(const GameLine& game, const GameRules& rules, std::span<const Move> first_moves, bool expects_mate)
    : game_(game),
      rules_(rules),
      first_moves_(first_moves),
      max_plies_(std::min(last_mating_move(rules) - (game.position().move_number() - 1), kMaxPly)),
      head_start_(expects_mate ? kNodesAfterProof : 0),
      is_done_(max_plies_ < 1 || !game.position().king(opponent(game.position().mover()))) {}

MateProbe::~MateProbe() = default;

std::uint64_t MateProbe::advance(std::uint64_t own_nodes, std::uint64_t total_nodes, SearchControl& control) {
  const std::uint64_t before = solver_nodes();
  control_ = &control;
  other_nodes_ = total_nodes - before;
  budget_ = std::min(head_start_ + own_nodes / kSearchNodesPerProbeNode, kMaxProbeNodes);
  if (is_done_ || budget_ < kMinProbeNodes || should_stop(before)) return 0;
  if (!solver_) {
    const MateGoal goal{.max_plies = max_plies_ - 1 + max_plies_ % 2,
                        .first_moves = {first_moves_.begin(), first_moves_.end()},
                        .barred_boards = game_.history().boards_about_to_repeat()};
    solver_.emplace(game_.position(), goal, kProbeMegabytes,
                    [this](std::uint64_t count) { return should_stop(count); });
  }

  const ProofEntry root = solver_->prove();
  is_done_ = !root.is_open();
  if (root.is_proven()) {
    budget_ = solver_nodes() + kNodesAfterProof;
    if (solver_->find_line(root.length) && shortens_) solver_->shorten();
    const MateResult& result = solver_->result();
    if (!result.line.empty()) mate_ = {.score = kMateScore - solver_->length(), .moves = result.line};
  }
  return solver_nodes() - before;
}

std::optional<ScoredLine> MateProbe::refute(Move move, std::uint64_t own_nodes, std::uint64_t total_nodes,
                                            SearchControl& control) {
  if (std::ranges::count(safe_moves_, move) > 0) return std::nullopt;
  if (!reply_ || reply_->game.moves().back() != move) reply_ = std::make_unique<Reply>(game_, rules_, move);
  // A move that ends the game leaves the opponent no turn.
  if (reply_->game.history().repetition() != Repetition::kNone) return std::nullopt;
  MateProbe& probe = reply_->probe;
  // All moves draw on one share.
  const std::uint64_t spent = (reply_nodes_ - probe.nodes()) * kSearchNodesPerProbeNode;
  reply_nodes_ += probe.advance(own_nodes - std::min(spent, own_nodes), total_nodes, control);
  if (!probe.mate_) {
    if (probe.is_done_) safe_moves_.push_back(move);
    return std::nullopt;
  }
  ScoredLine loss{.score = -delayed(probe.mate_->score, 1), .moves = probe.mate_->moves};
  loss.moves.insert(loss.moves.begin(), move);
  return loss;
}

bool MateProbe::should_stop(std::uint64_t nodes) const {
  const std::uint64_t total = other_nodes_ + nodes;
  return nodes >= budget_ || total + kNodesAfterStop >= control_->limits().nodes.value_or(UINT64_MAX) ||
         control_->should_stop(total);
}

void MateProbe::merge_into(SearchResult& result) const {
  if (!mate_ || result.best().score >= mate_->score) return;
  std::vector<ScoredLine>& lines = result.lines;
  const int depth = result.best().depth;
  // It replaces the line with the same first move, or else the worst one.
  const auto replaced = std::find_if(lines.begin(), lines.end() - 1,
                                     [this](const ScoredLine& line) { return line.moves[0] == mate_->moves[0]; });
  *replaced = {depth, mate_->score, mate_->moves};
  std::rotate(lines.begin(), replaced, replaced + 1);
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
