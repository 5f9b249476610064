#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "common/platform/large_pages.h"
#include "common/random.h"
#include "engines/shogi/eval/score.h"
#include "engines/shogi/search/policy_features.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// The history heuristic. The policy knows what is good in general, and this tells it where it has erred in this game.
// Moves go by their class and destination.
class MoveHistory {
  using Row = std::array<std::int16_t, kMoveClasses * Board::kCellCount>;

 public:
  // The side to move alone, and with the last move, the one before it, and the hands.
  static constexpr int kContexts = 4;
  static constexpr int kMaxBias = 1 << 14;

  // The rows that concern one position.
  class View {
   public:
    // Positive where the move has beaten alpha more often than the policy expected.
    int bias(int context, Move move, int move_class) const { return (*rows_[context])[column(move, move_class)]; }
    // A step of at most kMaxBias. The larger it is, the more is forgotten, which keeps the bias in range.
    void shift_bias(Move move, int move_class, int step) const {
      for (Row* const row : rows_) {
        std::int16_t& bias = (*row)[column(move, move_class)];
        bias += step - bias * std::abs(step) / kMaxBias;
      }
    }

    // What the move has lately done to the static score.
    Score gain(Move move, int move_class) const { return (*gains_)[column(move, move_class)]; }
    void record_gain(Move move, int move_class, Score gain) const {
      std::int16_t& average = (*gains_)[column(move, move_class)];
      average += (std::clamp(gain, -kMaxGain, kMaxGain) - average) / 2;
    }

   private:
    friend MoveHistory;

    static int column(Move move, int move_class) { return move_class * Board::kCellCount + move.to().index(); }

    std::array<Row*, kContexts> rows_;
    Row* gains_;
  };

  void clear() { std::ranges::fill(rows_, Row{}); }

  View view(const Position& position, RecentMoves recent) {
    const int side = to_index(position.mover());
    const auto hashed = [&](int context, std::uint64_t key) {
      return &rows_[kPlainRows + scramble((key * kContexts + context) * 2 + side) % kHashedRows];
    };
    const auto piece_to = [&](Move move) {
      return move ? position.at(move.to()).index() * Board::kCellCount + move.to().index() : 0;
    };
    View view;
    view.rows_ = {&rows_[side], hashed(1, piece_to(recent.last)), hashed(2, piece_to(recent.before_last)),
                  hashed(3, position.key() - position.board_key())};
    view.gains_ = &rows_[2 + side];
    return view;
  }

 private:
  static constexpr Score kMaxGain = 1000;
  static constexpr int kPlainRows = 4;
  static constexpr int kHashedRows = 1024;

  LargeArray<Row> rows_ = LargeArray<Row>(kPlainRows + kHashedRows);
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
