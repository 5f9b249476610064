#pragma once

#include <cstdlib>

#include "engines/shogi/rules/piece.h"

namespace sanban::shogi::inline SANBAN_ISA {

// For the side to move, in hundredths of a pawn.
using Score = int;

inline constexpr int kMaxPly = 128;

// A mate in n plies scores kMate - n.
inline constexpr Score kMate = 32000;
inline constexpr Score kInfinity = kMate + 1;
// A win because the opponent gave perpetual check. No evaluation comes near it.
inline constexpr Score kWinByRule = 30000;
inline constexpr Score kMaxEvaluation = 25000;

constexpr bool is_mate(Score score) { return score >= kMate - kMaxPly || score <= kMaxPly - kMate; }
constexpr bool is_decisive(Score score) { return score > kMaxEvaluation || score < -kMaxEvaluation; }
// Negative where the side to move is mated.
constexpr int plies_to_mate(Score score) { return score > 0 ? kMate - score : -kMate - score; }

inline constexpr ByType<Score> kPieceValues{0, 100, 330, 400, 550, 620, 900, 1050, 0, 560, 560, 580, 600, 1150, 1400};

// A captured piece is both lost by one side and gained by the other.
constexpr Score capture_value(PieceType type) { return kPieceValues[type] + kPieceValues[kUnpromoted[type]]; }
constexpr Score promotion_value(PieceType type) { return kPieceValues[kPromoted[type]] - kPieceValues[type]; }

}  // namespace sanban::shogi::inline SANBAN_ISA
