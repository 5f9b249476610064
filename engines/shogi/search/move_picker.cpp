#include "engines/shogi/search/move_picker.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "engines/shogi/mate/checks.h"
#include "engines/shogi/rules/move_generation.h"
#include "engines/shogi/rules/promotion.h"
#include "engines/shogi/search/move_scorer.h"
#include "engines/shogi/search/tactical_features.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

constexpr std::int32_t ranked(Move move, int rank) { return rank * (1 << 16) + move.code(); }
constexpr Move move_of(std::int32_t entry) { return Move::from_code(static_cast<std::uint16_t>(entry)); }
constexpr int rank_of(std::int32_t entry) { return entry >> 16; }

// `moves` are all that capture nothing.
void keep_forcing_moves(const Position& position, Moves& moves) {
  Move* const promotions_end = std::remove_if(moves.begin(), moves.end(), [](Move move) { return !move.promotes(); });
  moves.set_end(promotions_end);
  if (position.king(opponent(position.mover()))) generate_checks(position, moves);
  moves.set_end(std::remove_if(promotions_end, moves.end(),
                               [&](Move move) { return move.promotes() || position.at(move.to()); }));
}

// Adds up the weights of the features that `visit(add)` names.
template <class Visit>
[[gnu::always_inline]] inline int logit_of(Policy policy, Visit visit) {
  int logit = 0;
  visit([&logit, weights = policy.data()](int feature) { logit += weights[feature]; });
  return logit;
}

}  // namespace

Move MovePicker::next_capture(int limit) {
  if (stage_ == Stage::kStart && first_) {
    stage_ = Stage::kFirst;
    ++count_;
    return latest_ = first_;
  }
  if (stage_ < Stage::kCaptures) {
    stage_ = Stage::kCaptures;
    Moves captures;
    generate_moves(position_, MoveKind::kCaptures, captures);
    add_tactical(captures);
  }
  return stage_ == Stage::kCaptures ? next_tactical(limit) : Move::none();
}

Move MovePicker::next_check(int limit) {
  if (std::exchange(stage_, Stage::kChecks) != Stage::kChecks) {
    Moves checks;
    if (position_.king(opponent(position_.mover()))) generate_checks(position_, checks);
    checks.set_end(std::remove_if(checks.begin(), checks.end(), [&](Move move) { return !!position_.at(move.to()); }));
    add_tactical(checks);
  }
  return next_tactical(limit);
}

Move MovePicker::next(int capture_limit) {
  if (stage_ != Stage::kRest) {
    if (const Move move = next_capture(capture_limit)) return move;
    add_rest();
  }
  if (buffer_.empty()) return Move::none();
  const ContextFeatures features(position_, context_, history_);
  return hand_out(best_entry(), logit_of(policy_, [&](auto add) { features.visit_node(count_, !!first_, add); }));
}

FeatureList MovePicker::features() const {
  FeatureList list;
  const auto add = [&](int feature) { list.push_back(feature); };
  const TacticalFeatures tactical(position_, context_, history_);
  if (stage_ != Stage::kRest) {
    tactical.visit_move(latest_, add);
    tactical.visit_node(count_ - 1, !!first_, add);
    return list;
  }
  MoveScorer(position_, context_, history_, policy_).visit(parts_of(position_, latest_), add);
  ContextFeatures(position_, context_, history_).visit_node(count_ - 1, !!first_, add);
  if (position_.at(latest_.to()))
    add(ContextFeatures::of_put_off_capture(-logit_of(policy_, [&](auto sum) { tactical.visit_move(latest_, sum); })));
  return list;
}

// Gradient descent: a success that the policy expected teaches nothing.
void MovePicker::learn(bool beat_alpha, int rate) const {
  // The policy does not judge the first move, which mostly succeeds.
  if (is_first() && !beat_alpha) return;
  constexpr int kProbabilityOfFirst = kCertain * 5 / 8;
  const int error = (beat_alpha ? kCertain : 0) - (is_first() ? kProbabilityOfFirst : probability_of(surprise_));
  if (error == 0) return;
  const int step = error * std::min(rate, 256) * (MoveHistory::kMaxBias / kCertain) / 256;
  const bool is_tactical = stage_ == Stage::kChecks || position_.at(latest_.to());
  if (is_tactical) history_.shift_tactical_bias(position_, latest_, step);
  if (!is_tactical || stage_ == Stage::kRest) history_.shift_bias(parts_of(position_, latest_), step);
}

void MovePicker::add_tactical(const Moves& moves) {
  const TacticalFeatures features(position_, context_, history_);
  buffer_.clear();
  for (const Move move : moves) {
    if (move == first_ || declines_free_promotion(position_, move)) continue;
    buffer_.push_back(ranked(move, logit_of(policy_, [&](auto add) { features.visit_move(move, add); })));
  }
}

void MovePicker::add_rest() {
  stage_ = Stage::kRest;
  Moves moves;
  generate_moves(position_, MoveKind::kNonCaptures, moves);
  if (skips_quiet_moves_) keep_forcing_moves(position_, moves);
  if (moves.empty() && buffer_.empty()) return;

  // The captures that were put off come first, so each keeps its place in the buffer. The generators list drops last.
  Moves board_moves;
  for (const std::int32_t capture : buffer_) board_moves.push_back(move_of(capture));
  const std::span<const Move> drops(std::ranges::partition_point(moves, std::not_fn(&Move::is_drop)), moves.end());
  for (const Move move : std::span(moves).first(moves.size() - drops.size())) {
    history_.prefetch({position_, /*are_drops=*/false, move.code()});
    if (!declines_free_promotion(position_, move)) board_moves.push_back(move);
  }
  // The drops of one type lie side by side in the history.
  constexpr std::size_t kDropsPerPrefetch = 12;
  for (std::size_t i = 0; i < drops.size(); i += kDropsPerPrefetch)
    history_.prefetch({position_, /*are_drops=*/true, drops[i].code()});

  std::int32_t* out = buffer_.begin();
  const auto add = [&, first = first_, captures_end = buffer_.end()](Move move, int logit) {
    if (out < captures_end) logit += policy_[ContextFeatures::of_put_off_capture(-rank_of(*out))];
    *out = ranked(move, logit);
    out += move != first ? 1 : 0;
  };
  const MoveScorer scorer(position_, context_, history_, policy_);
  scorer.score</*AreDrops=*/false>(board_moves, add);
  scorer.score</*AreDrops=*/true>(drops, add);
  buffer_.set_end(out);
}

Move MovePicker::next_tactical(int limit) {
  if (buffer_.empty()) return Move::none();
  const TacticalFeatures features(position_, context_, history_);
  const int node_logit = logit_of(policy_, [&](auto add) { features.visit_node(count_, !!first_, add); });
  const std::int32_t best = best_entry();
  return -(rank_of(best) + node_logit) <= limit ? hand_out(best, node_logit) : Move::none();
}

Move MovePicker::hand_out(std::int32_t entry, int node_logit) {
  const std::int32_t last = *(buffer_.end() - 1);
  buffer_.set_end(buffer_.end() - 1);
  for (std::int32_t& other : buffer_) other = other == entry ? last : other;
  surprise_ = std::max(-(rank_of(entry) + node_logit), kMinSurprise);
  ++count_;
  return latest_ = move_of(entry);
}

// Most nodes try only a few of their moves, so sorting them all would be a waste.
std::int32_t MovePicker::best_entry() const {
  std::int32_t best = INT32_MIN;
  for (const std::int32_t entry : buffer_) best = std::max(best, entry);
  return best;
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
