#pragma once

#include <array>

#include "engines/match/settings.h"

namespace sanban::match {

// The test ends where the ratio leaves plus or minus this: ln(0.95 / 0.05), for error rates of 5% each way.
inline constexpr double kSprtThreshold = 2.9444389791664403;

// The generalized log-likelihood ratio of "the lead is elo1" to "it is elo0", from the pentanomial counts of pairs.
double log_likelihood_ratio(const std::array<int, 5>& pairs, SprtBounds bounds);

}  // namespace sanban::match
