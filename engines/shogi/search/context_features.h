#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engines/shogi/search/move_history.h"
#include "engines/shogi/search/policy.h"
#include "engines/shogi/search/policy_features.h"
#include "engines/shogi/search/tt_entry.h"

// The policy's features that come from the search, and not from the board. They stand in for the usual hand-set margins
// of futility pruning and move count pruning.
namespace sanban::shogi {
inline namespace SANBAN_ISA {

// What the search knows of a node before it tries a move. In check, the static score is the one before that move.
struct NodeContext {
  RecentMoves recent;
  MoveHistory::View history;
  int depth;
  Score deficit;        // How far the static score is below alpha,
  Score table_deficit;  // and the table's score.
  Bound table_bound;
  bool table_is_shallow;
  Score trend;        // What the last two moves did to the static score.
  int last_surprise;  // Of the move that led here. An unlikely one is easy to refute.
};

class ContextFeatures {
  static constexpr int kDepths = 8;
  static constexpr int kScores = 32;
  static constexpr int kRanks = 16;
  static constexpr int kSurprises = 20;
  static constexpr int kBiasStep = 1024;
  static constexpr int kBiases = 2 * MoveHistory::kMaxBias / kBiasStep + 1;

  // Each of the first four is followed by the same where the move loses material.
  enum Kind : std::uint8_t { kQuiet = 0, kCheck = 2, kGain = 4, kEvasion = 6, kWinningCapture = 8, kKinds };

  enum Group : int {
    kDepthAndDeficit = PolicyFeatures::kCount,
    kTableScore = kDepthAndDeficit + 2 * kDepths * kScores,
    kTrend = kTableScore + 16 * kScores,
    kLastSurprise = kTrend + 2 * kScores,
    kRank = kLastSurprise + 6 * kSurprises,
    kKindAndDeficit = kRank + 4 * kRanks,
    kUsualGain = kKindAndDeficit + 2 * kKinds * kScores,
    kHistory = kUsualGain + 3 * kScores,
    kEnd = kHistory + MoveHistory::kContexts * kBiases,
  };

 public:
  // With PolicyFeatures, whose numbers come first.
  static constexpr int kCount = kEnd;

  // Where a move comes among the node's moves.
  struct Rank {
    int failures;
    bool is_winning_capture;
    bool had_table_move;
  };

  ContextFeatures(const Position& position, const NodeContext& context)
      : context_(context), in_check_(position.in_check() ? 1 : 0), depth_(level_of_depth(context.depth)) {}

  // Those that do not depend on the move itself.
  template <class Add>
  void visit_node(Rank rank, Add add) const {
    // What the node promised counts for less once some moves have failed.
    const int stage = rank.failures < 3 ? std::min(rank.failures, 1) : 2;
    const int table = 4 * to_index(context_.table_bound) + (context_.table_is_shallow ? 2 : 0) + stage / 2;
    const int list = (rank.is_winning_capture ? 2 : 0) + (rank.had_table_move ? 1 : 0);
    add(kDepthAndDeficit + (in_check_ * kDepths + depth_) * kScores + level_of(context_.deficit));
    add(kTableScore + table * kScores + level_of(context_.table_deficit));
    add(kTrend + in_check_ * kScores + level_of(context_.trend));
    add(kLastSurprise + (3 * in_check_ + stage) * kSurprises +
        std::clamp((context_.last_surprise - kSurpriseOfPass) / kBit, 0, kSurprises - 1));
    add(kRank + list * kRanks + (rank.failures < 8 ? rank.failures : std::min(6 + rank.failures / 4, kRanks - 1)));
  }

  // `gain` is the material that the move wins if nothing is taken back.
  template <class Add>
  void visit_winning_capture(Score gain, Add add) const {
    visit_kind(kWinningCapture, gain, add);
  }

  template <class Add>
  [[gnu::always_inline]] void visit_move(Move move, int move_class, PolicyFeatures::Traits traits, Score gain,
                                         Add add) const {
    const int kind = in_check_ != 0 ? kEvasion : traits.checks ? kCheck : gain > 0 ? kGain : kQuiet;
    visit_kind(kind + (traits.is_safe ? 0 : 1), gain, add);
    const MoveHistory::View& history = context_.history;
    for (int i = 0; i < MoveHistory::kContexts; ++i) {
      const unsigned bias = history.bias(i, move, move_class) + MoveHistory::kMaxBias;
      add(kHistory + i * kBiases + static_cast<int>(bias / kBiasStep));
    }
    if (kind == kQuiet) {
      add(kUsualGain + std::clamp(depth_ - 1, 0, 2) * kScores +
          level_of(context_.deficit - history.gain(move, move_class)));
    }
  }

 private:
  // The levels of a score are even steps of its square root.
  static constexpr int kScoreStep = 8;
  static constexpr int kMaxSteps = 256;
  static constexpr auto kScoreLevels = [] {
    std::array<std::uint8_t, 2 * kMaxSteps> levels{};
    for (int steps = 0, level = 0; steps < kMaxSteps; ++steps) {
      if (steps >= (level + 1) * (level + 1)) ++level;
      levels[kMaxSteps + steps] = static_cast<std::uint8_t>(kScores / 2 + level);
      levels[kMaxSteps - 1 - steps] = static_cast<std::uint8_t>(kScores / 2 - 1 - level);
    }
    return levels;
  }();

  static int level_of(Score score) {
    return kScoreLevels[std::clamp(score + kMaxSteps * kScoreStep, 0, 2 * kMaxSteps * kScoreStep - 1) / kScoreStep];
  }
  static int level_of_depth(int depth) { return depth <= 4 ? depth : std::min((depth + 5) / 2, kDepths - 1); }

  template <class Add>
  [[gnu::always_inline]] void visit_kind(int kind, Score gain, Add add) const {
    add(kKindAndDeficit + (2 * kind + (depth_ > 2 ? 1 : 0)) * kScores + level_of(context_.deficit - gain));
  }

  const NodeContext& context_;
  int in_check_;
  int depth_;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
