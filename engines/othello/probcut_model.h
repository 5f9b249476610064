#pragma once

// The statistics behind Multi-ProbCut, which `calibrate` fits and search/probcut.h uses.

#include <algorithm>
#include <array>
#include <cmath>

namespace sanban::othello {

// How a deep score differs from a shallow one, in hundredths of a disc. A score wanders like a random walk that takes
// one step for each doubling of the depth, and the phase of the game sets the size of a step.
struct ProbCutModel {
  static constexpr int kEmptiesPerPhase = 6;
  static constexpr int kPhases = 10;

  std::array<int, 2> biases;  // Of even and odd depths, from the evaluation. The side that moves last looks better.
  int first_ply;              // The standard deviation from the evaluation to depth 1,
  int doubling;               // and from any depth to twice that.
  std::array<int, kPhases> phase_percent;

  static constexpr int phase_of(int empties) { return std::min(empties / kEmptiesPerPhase, kPhases - 1); }
  static double doublings(int shallow, int deep) { return std::log2(static_cast<double>(deep) / shallow); }

  // Depth 0 is the evaluation. Neither of these has the phase in it.
  int bias(int shallow, int deep) const { return biases[deep % 2] - (shallow > 0 ? biases[shallow % 2] : 0); }
  double deviation(int shallow, int deep) const {
    const double walk = doubling * std::sqrt(doublings(std::max(shallow, 1), deep));
    return shallow > 0 ? walk : std::hypot(first_ply, walk);
  }
};

}  // namespace sanban::othello
