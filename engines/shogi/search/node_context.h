#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engines/shogi/search/block_keys.h"
#include "engines/shogi/search/policy.h"
#include "engines/shogi/search/policy_features.h"
#include "engines/shogi/search/tt_entry.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// Knuth and Moore's node types, as far as they can be foreseen.
enum class NodeType : std::uint8_t { kPv, kCut, kAll };

// What the search knows of a node before it tries a move. In check, the static score is the one before that move.
struct NodeContext {
  RecentMoves recent;
  BlockKeys blocks;
  NodeType type;
  int depth;
  Score alpha;
  Score deficit;        // How far the static score is below alpha,
  Score table_deficit;  // and the table's score.
  Bound table_bound;
  int table_lag;      // How many plies less the table's search had.
  Score trend;        // What the last two moves did to the static score.
  Score correction;   // What the static score has beside the net's.
  int last_surprise;  // Of the move that led here. An unlikely one is easy to refute.
  PieceType last_victim;
};

// The policy has a weight for each level of a number.
namespace levels {

inline constexpr int kScores = 32;
inline constexpr int kDepths = 8;
inline constexpr int kSurprises = 20;
inline constexpr int kVictims = 4;

inline constexpr int kScoreStepBits = 3;
inline constexpr int kMaxScoreSteps = 256;
inline constexpr auto kOfScoreSteps = [] {
  std::array<std::uint8_t, 2 * kMaxScoreSteps> levels{};
  for (int steps = 0, level = 0; steps < kMaxScoreSteps; ++steps) {
    if (steps >= (level + 1) * (level + 1)) ++level;
    levels[kMaxScoreSteps + steps] = static_cast<std::uint8_t>(kScores / 2 + level);
    levels[kMaxScoreSteps - 1 - steps] = static_cast<std::uint8_t>(kScores / 2 - 1 - level);
  }
  return levels;
}();

// Even steps of its square root.
template <class Number>
Number of_score(Number score) {
  constexpr Score kRange = kMaxScoreSteps << kScoreStepBits;
  return look_up(kOfScoreSteps, min_of(max_of(score + kRange, 0), 2 * kRange - 1) >> kScoreStepBits);
}

inline int of_depth(int depth) { return depth <= 4 ? depth : std::min((depth + 5) / 2, kDepths - 1); }

inline int of_surprise(int surprise) { return std::clamp((surprise - kSurpriseOfPass) / kBit, 0, kSurprises - 1); }

// Nothing, a pawn, a minor piece or a major one.
inline int of_victim(PieceType type) {
  constexpr ByType<std::uint8_t> kLevels{0, 1, 2, 2, 2, 2, 3, 3, 0, 2, 2, 2, 2, 3, 3};
  return kLevels[type];
}

}  // namespace levels
}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
