#include "engines/othello/train/calibration.h"

#include <cmath>
#include <vector>

#include "common/input_error.h"
#include "common/platform/progress_bar.h"
#include "engines/othello/search/searcher.h"
#include "engines/othello/train/trainer.h"

namespace sanban::othello::inline SANBAN_ISA {
namespace {

// A cut matters little once the game is decided, and errors there are much larger.
constexpr int kMostLead = 20 * kDisc;

struct Miss {
  int phase;
  int depth;
  bool by_probe;
  double error;  // In hundredths of a disc.
};

std::vector<Miss> measure(std::span<const Sample> samples, int count, int deepest) {
  std::vector<Miss> misses;
  Searcher searcher({.megabytes = 8});
  ProgressBar progress("positions");
  for (int i = 0; i < count; ++i) {
    progress.update(i, count);
    const Sample& sample = samples[samples.size() * i / count];
    if (std::abs(sample.score) > kMostLead) continue;
    const Discs discs = sample.discs();
    const int empties = discs.empties().count();
    std::vector<int> scores{evaluate(discs)};
    searcher.forget();
    for (int depth = 1; depth <= std::min(deepest, empties); ++depth) {
      const int score = scores.emplace_back(searcher.estimate(discs, depth).score);
      for (const bool by_probe : {false, true}) {
        const double error = score - scores[by_probe ? probe_depth(depth) : 0];
        misses.push_back({ErrorModel::phase_of(empties), depth, by_probe, error});
      }
    }
  }
  return misses;
}

int rounded(double value) { return static_cast<int>(std::lround(value)); }

// The two factors are fitted in turn, each to the errors divided by the other.
void fit_depths(std::span<const Miss> misses, bool by_probe, ErrorModel& model) {
  std::array<Errors, ErrorModel::kDeepest + 1> errors;
  for (const Miss& miss : misses) {
    if (miss.by_probe == by_probe) errors[miss.depth].add(miss.error * 100 / model.phase_percent[miss.phase]);
  }
  ErrorModel::ByDepth& fitted = by_probe ? model.of_probe : model.of_evaluation;
  for (int depth = 1; depth <= ErrorModel::kDeepest; ++depth) {
    fitted[depth] =
        errors[depth].count() > 0 ? rounded(errors[depth].root_mean_square()) : fitted[std::max(depth - 2, 0)];
  }
}

void fit_phases(std::span<const Miss> misses, ErrorModel& model) {
  std::array<Errors, ErrorModel::kPhases> errors;
  for (const Miss& miss : misses) {
    const int expected = (miss.by_probe ? model.of_probe : model.of_evaluation)[miss.depth];
    if (expected > 0) errors[miss.phase].add(miss.error / expected);
  }
  for (int phase = 0; phase < ErrorModel::kPhases; ++phase) {
    if (errors[phase].count() > 0)
      model.phase_percent[phase] = std::max(rounded(100 * errors[phase].root_mean_square()), 1);
  }
}

}  // namespace

ErrorModel fit_error_model(std::span<const Sample> samples, int count, int deepest) {
  constexpr int kRounds = 4;
  const std::vector<Miss> misses =
      measure(samples, static_cast<int>(std::min<std::size_t>(count, samples.size())), deepest);
  if (misses.empty()) throw InputError("no samples to measure on");
  ErrorModel model{};
  model.phase_percent.fill(100);
  for (int round = 0; round < kRounds; ++round) {
    if (round > 0) fit_phases(misses, model);
    for (const bool by_probe : {false, true}) fit_depths(misses, by_probe, model);
  }
  return model;
}

}  // namespace sanban::othello::inline SANBAN_ISA
