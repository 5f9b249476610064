#pragma once

#include <algorithm>
#include <cstdint>

#include "engines/shogi/search/move_history.h"
#include "engines/shogi/search/node_context.h"

// The policy's features that come from the search, and not from the board. They stand in for the usual hand-set margins
// of futility pruning and move count pruning.
namespace sanban::shogi {
inline namespace SANBAN_ISA {

class ContextFeatures {
  static constexpr int kScores = levels::kScores;
  static constexpr int kRanks = 16;

  // Each is followed by the same where the move loses material.
  enum Kind : std::uint8_t { kQuiet = 0, kCheck = 2, kGain = 4, kEvasion = 6, kKinds = 8 };

  enum Group : int {
    kDepthAndDeficit = PolicyFeatures::kCount,
    kTableScore = kDepthAndDeficit + 2 * levels::kDepths * kScores,
    kTrend = kTableScore + 16 * kScores,
    kLastSurprise = kTrend + 2 * kScores,
    kLastVictim = kLastSurprise + 6 * levels::kSurprises,
    kRank = kLastVictim + 2 * levels::kVictims * kScores,
    kKindAndDeficit = kRank + 6 * kRanks,
    kUsualGain = kKindAndDeficit + 2 * kKinds * kScores,
    kHistory = kUsualGain + 3 * kScores,
    kPutOff = kHistory + MoveHistory::kContexts * MoveHistory::kLevels,
    kLast = kPutOff + levels::kSurprises,
  };

 public:
  // The numbers of PolicyFeatures come first.
  static constexpr int kEnd = kLast;

  ContextFeatures(const Position& position, const NodeContext& context, const MoveHistory::View& history)
      : context_(context),
        history_(history),
        in_check_(position.in_check() ? 1 : 0),
        depth_(levels::of_depth(context.depth)) {}

  // Those that do not depend on the move itself, but on how many have failed before it.
  template <class Add>
  void visit_node(int failures, bool had_table_move, Add add) const {
    // What the node promised counts for less once some moves have failed.
    const int stage = failures < 3 ? std::min(failures, 1) : 2;
    const int table = 4 * to_index(context_.table_bound) + (context_.table_lag > 2 ? 2 : 0) + stage / 2;
    const int list = 2 * to_index(context_.type) + (had_table_move ? 1 : 0);
    const int deficit = levels::of_score(context_.deficit);
    add(kDepthAndDeficit + (in_check_ * levels::kDepths + depth_) * kScores + deficit);
    add(kTableScore + table * kScores + levels::of_score(context_.table_deficit));
    add(kTrend + in_check_ * kScores + levels::of_score(context_.trend));
    add(kLastSurprise + (3 * in_check_ + stage) * levels::kSurprises + levels::of_surprise(context_.last_surprise));
    add(kLastVictim + (2 * levels::of_victim(context_.last_victim) + in_check_) * kScores + deficit);
    add(kRank + list * kRanks + (failures < 8 ? failures : std::min(6 + failures / 4, kRanks - 1)));
  }

  // `gain` is the material that the move wins if nothing is taken back.
  template <class Add>
  [[gnu::always_inline]] void visit_move(Move move, int move_class, PolicyFeatures::Traits traits, Score gain,
                                         Add add) const {
    const int kind = in_check_ != 0 ? kEvasion : traits.checks ? kCheck : gain > 0 ? kGain : kQuiet;
    add(of_kind(kind + (traits.is_safe ? 0 : 1), gain));
    for (int i = 0; i < MoveHistory::kContexts; ++i)
      add(first_of_history(i) + MoveHistory::level_of(history_.bias(i, move, move_class)));
    if (kind == kQuiet) add(first_of_gain() + levels::of_score(context_.deficit - history_.gain(move, move_class)));
  }

  // For a capture that seemed too unlikely to come before the quiet moves.
  static int of_put_off_capture(int surprise) { return kPutOff + levels::of_surprise(surprise); }

 private:
  friend class DropLogits;

  int of_kind(int kind, Score gain) const {
    return kKindAndDeficit + (2 * kind + (depth_ > 2 ? 1 : 0)) * kScores + levels::of_score(context_.deficit - gain);
  }
  static int first_of_history(int context) { return kHistory + context * MoveHistory::kLevels; }
  int first_of_gain() const { return kUsualGain + std::clamp(depth_ - 1, 0, 2) * kScores; }

  const NodeContext& context_;
  const MoveHistory::View& history_;
  int in_check_;
  int depth_;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
