#include "engines/shogi/eval/evaluator.h"

#include <algorithm>

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

Score score_with(const Network& network, const Position& position, const Weight* own, const Weight* enemy) {
  return std::clamp(network.score(position, own, enemy), -kMaxEvaluation, kMaxEvaluation);
}

}  // namespace

Evaluator::Evaluator(std::shared_ptr<const Network> network)
    : network_(std::move(network)),
      width_(network_->width()),
      accumulators_(line_.size() * kSides.size() * width_),
      cached_positions_(Board::kCellCount * kSides.size()),
      cached_accumulators_(cached_positions_.size() * width_) {}

void Evaluator::set_root(const Position& position) {
  line_[0] = &position;
  // An `nn.bin` also has rows for the pieces that a game lacks, which no difference of features would show.
  for (std::optional<Position>& cached : cached_positions_) cached.reset();
  for (const Side side : kSides) refresh(0, side);
}

void Evaluator::set(int ply, const Position& position, Move move) {
  line_[ply] = &position;
  const Position& parent = *line_[ply - 1];
  const MoveFeatures features(parent, move);
  for (const Side side : kSides) {
    if (network_->is_king_relative() && position.king(side) != parent.king(side)) {
      refresh(ply, side);
    } else {
      network_->update(Perspective::of(position, side), features.change(), accumulator(ply - 1, side),
                       accumulator(ply, side));
    }
  }
}

Score Evaluator::score(int ply) {
  const Position& position = *line_[ply];
  const Side mover = position.mover();
  return score_with(*network_, position, accumulator(ply, mover), accumulator(ply, opponent(mover)));
}

Weight* Evaluator::accumulator(int ply, Side side) {
  return accumulators_.data() + static_cast<std::ptrdiff_t>(2 * ply + to_index(side)) * width_;
}

void Evaluator::refresh(int ply, Side side) {
  const Position& position = *line_[ply];
  const Perspective perspective = Perspective::of(position, side);
  const std::ptrdiff_t slot = 2 * perspective.king.index() + to_index(side);
  Weight* const cached = cached_accumulators_.data() + slot * width_;
  if (const std::optional<Position>& before = cached_positions_[slot]) {
    network_->update(perspective, FeatureDifference(*before, position).change(), cached, cached);
  } else {
    network_->refresh(position, side, cached);
  }
  cached_positions_[slot] = position;
  std::copy_n(cached, width_, accumulator(ply, side));
}

Score evaluate(const Position& position, const std::shared_ptr<const Network>& network) {
  std::array<Weight, kMaxAccumulatorWidth> own;
  std::array<Weight, kMaxAccumulatorWidth> enemy;
  network->refresh(position, position.mover(), own.data());
  network->refresh(position, opponent(position.mover()), enemy.data());
  return score_with(*network, position, own.data(), enemy.data());
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
