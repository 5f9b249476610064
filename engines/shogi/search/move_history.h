#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "common/platform/large_pages.h"
#include "common/random.h"
#include "engines/shogi/eval/score.h"
#include "engines/shogi/search/node_context.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The history heuristic. The policy knows what is good in general, and this tells it where it has erred in this game.
// A move's bias is positive where it has beaten alpha more often than the policy expected.
class MoveHistory {
  // By a move's class and destination, and one more for `gather`.
  using Row = std::array<std::int16_t, kMoveClasses * Board::kCellCount + 1>;

 public:
  // The side to move alone, and with the last move, and with the one before it.
  static constexpr int kContexts = 3;
  // Those, and the block of the destination. Tactical moves also go by their origin and victim.
  static constexpr int kTacticalContexts = kContexts + 1;
  using TacticalBiases = std::array<std::int16_t*, kTacticalContexts>;

  static constexpr int kMaxBias = 1 << 14;
  static constexpr int kLevelBits = 10;
  static constexpr int kLevels = (2 * kMaxBias >> kLevelBits) + 1;
  template <class Number>
  static Number level_of(Number bias) {
    return (bias + kMaxBias) >> kLevelBits;
  }

  // What concerns one position. A step is at most kMaxBias.
  class View {
   public:
    template <class Number>
    Number bias(int context, const MoveParts<Number>& move) const {
      return gather(rows_[context]->data(), column(move));
    }
    void shift_bias(const MoveParts<int>& move, int step) const {
      for (Row* const row : rows_) shift((*row)[column(move)], step);
    }

    // The rows of the last two moves are seldom in the cache.
    void prefetch(const MoveParts<int>& move) const {
      for (const int context : {1, 2}) __builtin_prefetch(&(*rows_[context])[column(move)]);
    }

    TacticalBiases tactical_biases(const Position& position, Move move) const {
      const std::uint64_t pieces = to_index(position.moving_type(move)) << 4 | to_index(position.at(move.to()).type());
      const std::uint64_t key = scramble(pieces << 16 | move.code());
      TacticalBiases biases;
      for (int i = 0; i < kContexts; ++i) biases[i] = &tactical_[(keys_[i] + key) % kTacticalSlots];
      biases.back() = &tactical_[(blocks_->around(move.to()) + key) % kTacticalSlots];
      return biases;
    }
    void shift_tactical_bias(const Position& position, Move move, int step) const {
      for (std::int16_t* const bias : tactical_biases(position, move)) shift(*bias, step);
    }

    // What the move has lately done to the static score.
    template <class Number>
    Number gain(const MoveParts<Number>& move) const {
      return gather(gains_->data(), column(move));
    }
    void record_gain(const MoveParts<int>& move, Score gain) const {
      std::int16_t& average = (*gains_)[column(move)];
      average += (std::clamp(gain, -kMaxGain, kMaxGain) - average) / 2;
    }

   private:
    friend MoveHistory;

    template <class Number>
    static Number column(const MoveParts<Number>& move) {
      return move.move_class * Board::kCellCount + move.to;
    }

    // The larger a step, the more is forgotten, which keeps the bias in range.
    static void shift(std::int16_t& bias, int step) { bias += step - bias * std::abs(step) / kMaxBias; }

    std::array<Row*, kContexts> rows_;
    Row* gains_;
    std::array<std::uint64_t, kContexts> keys_;
    const BlockKeys* blocks_;
    std::int16_t* tactical_;
  };

  void clear() {
    std::ranges::fill(rows_, Row{});
    tactical_ = {};
  }

  // `node` must outlive it.
  View view(const Position& position, const NodeContext& node) {
    const int side = to_index(position.mover());
    const auto key_of = [&](int context, std::uint64_t number) {
      return scramble((number * kContexts + context) * 2 + side);
    };
    const auto row_of = [&](std::uint64_t key) { return &rows_[kPlainRows + key % kHashedRows]; };
    const auto piece_to = [&](Move move) {
      return move ? position.at(move.to()).index() * Board::kCellCount + move.to().index() : 0;
    };
    View view;
    view.keys_ = {key_of(0, 0), key_of(1, piece_to(node.recent.last)), key_of(2, piece_to(node.recent.before_last))};
    view.rows_ = {&rows_[side], row_of(view.keys_[1]), row_of(view.keys_[2])};
    view.blocks_ = &node.blocks;
    view.gains_ = &rows_[2 + side];
    view.tactical_ = tactical_.data();
    return view;
  }

 private:
  static constexpr Score kMaxGain = 1000;
  static constexpr int kPlainRows = 4;
  static constexpr int kHashedRows = 1024;
  static constexpr int kTacticalSlots = 1 << 16;

  LargeArray<Row> rows_ = LargeArray<Row>(kPlainRows + kHashedRows);
  std::array<std::int16_t, kTacticalSlots> tactical_{};
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
