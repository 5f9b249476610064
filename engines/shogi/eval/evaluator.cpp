#include "engines/shogi/eval/evaluator.h"

#include <algorithm>

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// Past this many moves, a refresh is quicker than incremental updates.
constexpr int kMaxStepsBehind = 10;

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
  set(0, position, Move::none());
  // An `nn.bin` also has rows for the pieces that a game lacks, which no difference of features would show.
  for (std::optional<Position>& cached : cached_positions_) cached.reset();
}

void Evaluator::prepare(int ply) {
  const Step& step = line_[ply];
  if (step.computed == BySide<bool>{true, true}) return;
  // Mostly the parent has been scored, and one look at the move serves both sides.
  if (ply > 0 && line_[ply - 1].computed == BySide<bool>{true, true}) {
    const MoveFeatures features(*line_[ply - 1].position, step.move);
    for (const Side side : kSides) {
      if (!step.computed[side] && follows_parent(ply, side)) play(ply, side, features.change());
    }
  }
  for (const Side side : kSides) {
    if (!step.computed[side]) update(ply, side);
  }
}

Score Evaluator::score(int ply) {
  prepare(ply);
  const Position& position = *line_[ply].position;
  const Side mover = position.mover();
  return score_with(*network_, position, accumulator(ply, mover), accumulator(ply, opponent(mover)));
}

Weight* Evaluator::accumulator(int ply, Side side) {
  return accumulators_.data() + static_cast<std::ptrdiff_t>(2 * ply + to_index(side)) * width_;
}

void Evaluator::update(int ply, Side side) {
  int known = ply;
  for (; !line_[known].computed[side]; --known) {
    if (known == 0 || ply - known > kMaxStepsBehind || !follows_parent(known, side)) {
      refresh(ply, side);
      return;
    }
  }
  for (int next = known + 1; next <= ply; ++next) {
    play(next, side, MoveFeatures(*line_[next - 1].position, line_[next].move).change());
  }
}

void Evaluator::play(int ply, Side side, const FeatureChange& change) {
  network_->update(Perspective::of(*line_[ply].position, side), change, accumulator(ply - 1, side),
                   accumulator(ply, side));
  line_[ply].computed[side] = true;
}

bool Evaluator::follows_parent(int ply, Side side) const {
  return !network_->is_king_relative() || line_[ply].position->king(side) == line_[ply - 1].position->king(side);
}

void Evaluator::refresh(int ply, Side side) {
  const Position& position = *line_[ply].position;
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
  line_[ply].computed[side] = true;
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
