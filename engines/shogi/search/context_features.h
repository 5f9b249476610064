#pragma once

#include <algorithm>
#include <cstdint>

#include "engines/shogi/search/move_history.h"
#include "engines/shogi/search/node_context.h"
#include "engines/shogi/search/see.h"

// The policy's features that come from the search, and not from the board. They stand in for the usual hand-set margins
// of futility pruning and move count pruning.
namespace sanban::shogi {
inline namespace SANBAN_ISA {

class ContextFeatures {
  static constexpr int kScores = levels::kScores;
  static constexpr int kRanks = 16;
  // Past this no gain changes a level, and below it the sums fit into 16 bits.
  static constexpr Score kMaxDeficit = 8000;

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
    kHistory = kUsualGain + 3 * kScores + 1,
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
        depth_(levels::of_depth(context.depth)),
        deficit_(std::clamp(context.deficit, -kMaxDeficit, kMaxDeficit)) {}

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

  template <class Number, class Add>
  [[gnu::always_inline]] void visit_move(const MoveParts<Number>& move, PolicyFeatures::Traits<Number> traits,
                                         Add add) const {
    const Number gain = move.is_drop ? 0 : material_gain(move);
    const Number kind = in_check_ != 0 ? kEvasion : choose(traits.checks, kCheck, kGain * min_of(gain, 1));
    add(kKindAndDeficit + (2 * (kind + 1 - traits.is_safe) + (depth_ > 2 ? 1 : 0)) * kScores +
        levels::of_score(deficit_ - gain));
    for (int i = 0; i < MoveHistory::kContexts; ++i)
      add(kHistory + i * MoveHistory::kLevels + MoveHistory::level_of(history_.bias(i, move)));
    const Number by_gain = std::clamp(depth_ - 1, 0, 2) * kScores + levels::of_score(deficit_ - history_.gain(move));
    add(kUsualGain + choose(is_equal(kind, kQuiet), by_gain, 3 * kScores));
  }

  // For a capture that seemed too unlikely to come before the quiet moves.
  static int of_put_off_capture(int surprise) { return kPutOff + levels::of_surprise(surprise); }

 private:
  const NodeContext& context_;
  const MoveHistory::View& history_;
  int in_check_;
  int depth_;
  Score deficit_;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
