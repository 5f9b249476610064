#include "engines/othello/app/calibration.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "common/input_error.h"

namespace sanban::othello {
namespace {

// A cut matters little once the game is decided, and errors there are much larger.
constexpr int kMaxLead = 20 * kDisc;

struct Observation {
  int phase;
  int shallow;
  int deep;
  double error;  // In hundredths of a disc.
};

std::vector<Observation> measure(Engine& engine, std::span<const Sample> samples, int count, int max_depth,
                                 const Signals& signals, const std::function<void(int, int)>& on_progress) {
  std::vector<Observation> observations;
  for (int i = 0; i < count; ++i) {
    on_progress(i, count);
    const Sample& sample = samples[samples.size() * i / count];
    if (std::abs(sample.score) > kMaxLead) continue;
    const Discs discs = discs_of(sample);
    const int empties = discs.empties().count();
    std::vector<int> scores{engine.evaluate(discs)};
    engine.new_game();
    for (int depth = 1; depth <= std::min(max_depth, empties); ++depth) {
      const int score = scores.emplace_back(engine.estimate(discs, depth, signals).score);
      const auto observe = [&](int shallow) {
        const double error = score - scores[shallow];
        observations.push_back({ProbCutModel::phase_of(empties), shallow, depth, error});
      };
      observe(0);
      for (int shallow = depth - 2; shallow > 0; shallow -= 2) observe(shallow);
    }
  }
  return observations;
}

int rounded(double value) { return static_cast<int>(std::lround(value)); }

// The errors at each depth and the factors of the phases are fitted in turn, each to the errors divided by the other.
void fit_depths(std::span<const Observation> observations, ProbCutModel& model) {
  std::array<ErrorStats, 2> by_parity;
  ErrorStats first_ply;
  ErrorStats doubling;
  for (const Observation& seen : observations) {
    const double error = seen.error * 100 / model.phase_percent[seen.phase];
    if (seen.shallow == 0) by_parity[seen.deep % 2].add(error);
    if (seen.deep == 1) first_ply.add(error);
    if (seen.shallow > 0) doubling.add(error / std::sqrt(ProbCutModel::doublings(seen.shallow, seen.deep)));
  }
  model.biases = {rounded(by_parity[0].mean()), rounded(by_parity[1].mean())};
  model.first_ply = rounded(first_ply.standard_deviation());
  model.doubling = rounded(doubling.root_mean_square());
}

void fit_phases(std::span<const Observation> observations, ProbCutModel& model) {
  std::array<ErrorStats, ProbCutModel::kPhases> errors;
  for (const Observation& seen : observations) {
    const double expected = std::hypot(model.bias(seen.shallow, seen.deep), model.deviation(seen.shallow, seen.deep));
    if (expected > 0) errors[seen.phase].add(seen.error / expected);
  }
  for (int phase = 0; phase < ProbCutModel::kPhases; ++phase) {
    if (errors[phase].count() == 0) continue;
    model.phase_percent[phase] = std::max(rounded(100 * errors[phase].root_mean_square()), 1);
  }
}

}  // namespace

ErrorStats evaluation_errors(const Engine& engine, std::span<const Sample> samples) {
  ErrorStats errors;
  for (const Sample& sample : samples) {
    errors.add(static_cast<double>(engine.evaluate(discs_of(sample)) - sample.score) / kDisc);
  }
  return errors;
}

ProbCutModel fit_probcut_model(Engine& engine, std::span<const Sample> samples, int count, int max_depth,
                               const Signals& signals, const std::function<void(int, int)>& on_progress) {
  constexpr int kRounds = 4;
  const std::vector<Observation> observations = measure(
      engine, samples, static_cast<int>(std::min<std::size_t>(count, samples.size())), max_depth, signals, on_progress);
  if (observations.empty()) throw InputError("no samples to measure on");
  ProbCutModel model{};
  model.phase_percent.fill(100);
  for (int round = 0; round < kRounds; ++round) {
    if (round > 0) fit_phases(observations, model);
    fit_depths(observations, model);
  }
  return model;
}

}  // namespace sanban::othello
