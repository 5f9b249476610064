#include "engines/match/statistics/sprt.h"

#include <algorithm>
#include <cmath>

#include <boost/math/tools/roots.hpp>

#include "engines/match/statistics/elo.h"

namespace sanban::match {
namespace {

// Stands in for a result that has not occurred, so that every hypothesis has a distribution that fits it.
constexpr double kUnseenCount = 1e-3;

// Among the distributions with the mean `score`, the likeliest gives the pair result x the probability
// f(x) / (1 + t (x - score)), where f is its observed frequency and t the Lagrange multiplier that makes these sum to
// one. This is the log-likelihood of that distribution, less a term that does not depend on `score`.
double best_log_likelihood(const std::array<int, 5>& pairs, double score) {
  const auto sum = [&](auto term) {
    double total = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i)
      total += std::max<double>(pairs[i], kUnseenCount) * term(i / 4.0 - score);
    return total;
  };
  const auto imbalance = [&](double t) { return sum([t](double gap) { return gap / (1 + t * gap); }); };
  // Just inside the values at which a probability would turn negative.
  constexpr double kInside = 1 - 1e-14;
  const auto [low, high] = boost::math::tools::bisect(imbalance, -kInside / (1 - score), kInside / score,
                                                      [](double a, double b) { return b - a < 1e-12; });
  return -sum([t = (low + high) / 2](double gap) { return std::log1p(t * gap); });
}

}  // namespace

double log_likelihood_ratio(const std::array<int, 5>& pairs, SprtBounds bounds) {
  if (pairs == std::array<int, 5>{}) return 0;
  return best_log_likelihood(pairs, score_of(bounds.elo1)) - best_log_likelihood(pairs, score_of(bounds.elo0));
}

}  // namespace sanban::match
