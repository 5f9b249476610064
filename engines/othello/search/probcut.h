#pragma once

// Multi-ProbCut (Buro 1997). A shallow search predicts a deep one, with an error that depends on the two depths and
// the phase of the game. Where the prediction is far enough outside the window, the deep search is left out.

#include <algorithm>
#include <array>
#include <cmath>

#include "engines/othello/probcut_model.h"
#include "engines/othello/rules/board.h"
#include "engines/othello/search/midgame_params.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

// As `sanban-othello calibrate` prints it for the built-in weights. docs/training.md has the command.
inline constexpr ProbCutModel kProbCutModel{.biases = {-29, 48},
                                            .first_ply = 307,
                                            .doubling = 291,
                                            .phase_percent = {104, 122, 120, 100, 83, 72, 64, 57, 48, 28}};

// The deep score is taken to lie within `margin` of the score at `depth` plus `bias`.
struct Prediction {
  int depth;
  int bias;
  int margin;
};

// The model, worked out for every depth and phase.
class ProbCutTable {
 public:
  struct Predictions {
    Prediction by_evaluation;
    Prediction by_search;  // At depth 0 where no search is shallow enough.
  };

  ProbCutTable() {
    const MidgameParams& params = kMidgameParams;
    for (int depth = 1; depth <= Board::kCellCount; ++depth) {
      // With the same parity, the same side moves last.
      const int shallow = std::max(depth - (depth * (100 - params.shallow_percent) + 100) / 200 * 2, 0);
      for (int phase = 0; phase < ProbCutModel::kPhases; ++phase) {
        const auto from = [&](int known, int margin) {
          const double scale = kProbCutModel.phase_percent[phase] / 100.0;
          return Prediction{
              known, static_cast<int>(std::lround(kProbCutModel.bias(known, depth) * scale)),
              static_cast<int>(std::lround(kProbCutModel.deviation(known, depth) * scale * margin / 100))};
        };
        table_[phase][depth] = {from(0, params.evaluation_margin + params.evaluation_margin_per_ply * depth),
                                from(shallow < depth ? shallow : 0, params.search_margin)};
      }
    }
  }

  const Predictions& at(int empties, int depth) const { return table_[ProbCutModel::phase_of(empties)][depth]; }

 private:
  std::array<std::array<Predictions, Board::kCellCount + 1>, ProbCutModel::kPhases> table_{};
};

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
