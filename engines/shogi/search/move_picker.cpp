#include "engines/shogi/search/move_picker.h"

#include <algorithm>
#include <utility>

#include "engines/shogi/mate/checks.h"
#include "engines/shogi/rules/move_generation.h"
#include "engines/shogi/search/drop_logits.h"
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

template <class Add>
[[gnu::always_inline]] inline void visit_move(const Position& position, const PolicyFeatures& on_board,
                                              const ContextFeatures& in_search, Move move, Add add) {
  const int move_class = class_of(position, move);
  const PolicyFeatures::Traits traits = on_board.visit(move, move_class, add);
  in_search.visit_move(move, move_class, traits, move.is_drop() ? 0 : material_gain(position, move), add);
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
  const ContextFeatures in_search(position_, context_, history_);
  visit_move(position_, PolicyFeatures(position_, context_.recent), in_search, latest_, add);
  in_search.visit_node(count_ - 1, !!first_, add);
  if (position_.at(latest_.to()))
    add(ContextFeatures::of_put_off_capture(-logit_of(policy_, [&](auto sum) { tactical.visit_move(latest_, sum); })));
  return list;
}

// Gradient descent: a success that the policy expected teaches nothing.
void MovePicker::learn(bool beat_alpha, int rate) const {
  const int error = (beat_alpha ? kCertain : 0) - probability_of(surprise_);
  if (is_first() || error == 0) return;
  const int step = error * std::min(rate, 256) * (MoveHistory::kMaxBias / kCertain) / 256;
  if (stage_ == Stage::kRest) history_.shift_bias(latest_, class_of(position_, latest_), step);
  if (stage_ == Stage::kChecks || position_.at(latest_.to())) history_.shift_tactical_bias(position_, latest_, step);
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

  // The generator lists drops last.
  Move* const drops = std::ranges::find_if(moves, [&](Move move) {
    history_.prefetch(move, class_of(position_, move));
    return move.is_drop();
  });
  for (const Move* drop = drops; drop < moves.end(); drop += 12) history_.prefetch(*drop, class_of(position_, *drop));

  const PolicyFeatures on_board(position_, context_.recent);
  const ContextFeatures in_search(position_, context_, history_);
  const auto logit = [&](Move move) __attribute__((always_inline)) {
    return logit_of(policy_, [&](auto add) __attribute__((always_inline)) {
      visit_move(position_, on_board, in_search, move, add);
    });
  };
  for (std::int32_t& capture : buffer_) {
    const Move move = move_of(capture);
    capture = ranked(move, logit(move) + policy_[ContextFeatures::of_put_off_capture(-rank_of(capture))]);
  }
  if constexpr (DropLogits::kIsAvailable) {
    if (drops != moves.end() && !position_.in_check() && !skips_quiet_moves_) {
      DropLogits logits;
      logits.compute(on_board, in_search, policy_);
      std::int32_t* out = buffer_.end();
      for (const Move drop : std::span(drops, moves.end())) {
        *out = ranked(drop, logits.of(drop));
        out += drop != first_ ? 1 : 0;
      }
      buffer_.set_end(out);
      moves.set_end(drops);
    }
  }
  for (const Move move : moves) {
    if (move != first_ && !declines_free_promotion(position_, move)) buffer_.push_back(ranked(move, logit(move)));
  }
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
