#include "engines/shogi/search/move_picker.h"

#include <algorithm>

#include "engines/shogi/mate/checks.h"
#include "engines/shogi/rules/move_generation.h"
#include "engines/shogi/search/see.h"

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

}  // namespace

Move MovePicker::next_capture() {
  if (stage_ == Stage::kFirst) {
    stage_ = Stage::kGenerateCaptures;
    if (first_) return first_;
  }
  if (stage_ == Stage::kGenerateCaptures) {
    stage_ = Stage::kCaptures;
    add_captures();
  }
  while (stage_ == Stage::kCaptures && !buffer_.empty()) {
    const Move move = move_of(take_best());
    if (see_ge(position_, move, threshold_)) return move;
    bad_captures_.push_back(move);
  }
  return Move::none();
}

Move MovePicker::next(Policy policy, const NodeContext& context) {
  Move move = next_capture();
  ++failures_;
  if (move && move == first_) return move;

  const ContextFeatures features(position_, context);
  int logit = 0;
  const auto add = [&](int feature) { logit += policy[feature]; };
  if (move) {
    features.visit_winning_capture(material_gain(position_, move), add);
  } else {
    if (stage_ != Stage::kRest) add_rest(policy, context);
    if (buffer_.empty()) return Move::none();
    const std::int32_t best = take_best();
    move = move_of(best);
    logit = rank_of(best);
  }
  features.visit_node(rank(), add);
  surprise_ = std::max(-logit, kMinSurprise);
  return move;
}

FeatureList MovePicker::features_of(Move latest, const NodeContext& context) const {
  FeatureList list;
  const auto add = [&](int feature) { list.push_back(feature); };
  const ContextFeatures features(position_, context);
  if (is_past_captures()) {
    visit_move(position_, PolicyFeatures(position_, context.recent), features, latest, add);
  } else {
    features.visit_winning_capture(material_gain(position_, latest), add);
  }
  features.visit_node(rank(), add);
  return list;
}

void MovePicker::add_captures() {
  Moves moves;
  generate_moves(position_, MoveKind::kCaptures, moves);
  buffer_.clear();
  for (const Move move : moves) {
    if (move == first_ || declines_free_promotion(position_, move)) continue;
    // The most valuable victim first, by the least valuable attacker.
    buffer_.push_back(ranked(move, material_gain(position_, move) - kPieceValues[position_.moving_type(move)] / 8));
  }
}

void MovePicker::add_rest(Policy policy, const NodeContext& context) {
  stage_ = Stage::kRest;
  Moves moves;
  generate_moves(position_, MoveKind::kNonCaptures, moves);
  if (skips_quiet_moves_) keep_forcing_moves(position_, moves);
  for (const Move move : bad_captures_) moves.push_back(move);
  if (moves.empty()) return;

  const PolicyFeatures on_board(position_, context.recent);
  const ContextFeatures in_search(position_, context);
  const std::int16_t* const weights = policy.data();
  for (const Move move : moves) {
    if (move == first_ || declines_free_promotion(position_, move)) continue;
    int logit = 0;
    visit_move(position_, on_board, in_search, move, [&](int feature) { logit += weights[feature]; });
    buffer_.push_back(ranked(move, logit));
  }
}

// Most nodes try only a few of their moves, so sorting them all would be a waste.
std::int32_t MovePicker::take_best() {
  std::int32_t best = INT32_MIN;
  for (const std::int32_t entry : buffer_) best = std::max(best, entry);
  const std::int32_t last = *(buffer_.end() - 1);
  buffer_.set_end(buffer_.end() - 1);
  for (std::int32_t& entry : buffer_) entry = entry == best ? last : entry;
  return best;
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
