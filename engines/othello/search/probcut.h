#pragma once

// Multi-ProbCut (Buro 1997). A shallow search predicts a deep one, with an error that depends on the two depths and
// the phase of the game. Where the prediction is far enough outside the window, the deep search is left out.

#include <algorithm>
#include <array>

#include "common/platform/isa.h"

namespace sanban::othello::inline SANBAN_ISA {

// The depth that predicts `depth`. It has the same parity, so that the same side makes the last move.
constexpr int probe_depth(int depth) { return 2 * (depth / 4) + depth % 2; }

// Standard deviations of the predictions, each the product of a factor for the depth and one for the phase.
struct ErrorModel {
  static constexpr int kDeepest = 14;
  static constexpr int kEmptiesPerPhase = 6;
  static constexpr int kPhases = 10;

  using ByDepth = std::array<int, kDeepest + 1>;
  ByDepth of_evaluation;  // In hundredths of a disc.
  ByDepth of_probe;
  std::array<int, kPhases> phase_percent;

  static constexpr int phase_of(int empties) { return std::min(empties / kEmptiesPerPhase, kPhases - 1); }

  constexpr int evaluation_error(int empties, int depth) const { return error(of_evaluation, empties, depth); }
  constexpr int probe_error(int empties, int depth) const { return error(of_probe, empties, depth); }

 private:
  constexpr int error(const ByDepth& errors, int empties, int depth) const {
    return errors[std::min(depth, kDeepest)] * phase_percent[phase_of(empties)] / 100;
  }
};

// As `sanban-othello calibrate` prints it for the built-in weights. docs/training.md has the command.
inline constexpr ErrorModel kErrorModel{
    .of_evaluation = {0, 360, 339, 431, 406, 474, 446, 489, 483, 489, 483, 489, 483, 489, 483},
    .of_probe = {0, 0, 339, 325, 272, 266, 328, 326, 298, 326, 298, 326, 298, 326, 298},
    .phase_percent = {121, 138, 141, 106, 91, 84, 79, 72, 58, 77}};

}  // namespace sanban::othello::inline SANBAN_ISA
