#pragma once

#include <functional>
#include <span>

#include "engines/othello/engine.h"
#include "engines/othello/error_stats.h"
#include "engines/othello/probcut_model.h"
#include "engines/othello/sample.h"

namespace sanban::othello {

// How far the static evaluation is from the samples' scores, in discs.
ErrorStats evaluation_errors(const Engine& engine, std::span<const Sample> samples);

// Searches about `count` of the samples, evenly spread, to every depth up to `max_depth`, and fits the model to the
// differences. Throws InputError where the samples are too few.
ProbCutModel fit_probcut_model(Engine& engine, std::span<const Sample> samples, int count, int max_depth,
                               const Signals& signals, const std::function<void(int done, int total)>& on_progress);

}  // namespace sanban::othello
