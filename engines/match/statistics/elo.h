#pragma once

#include <array>
#include <optional>

namespace sanban::match {

// One engine's results. A pair is an opening played with both colours.
struct Tally {
  int wins = 0;
  int draws = 0;
  int losses = 0;
  std::array<int, 5> pairs{};  // By points in the pair: 0, 0.5, 1, 1.5, 2.

  int games() const { return wins + draws + losses; }
  double points() const { return wins + draws / 2.0; }
  // From 0 to 1.
  double score() const { return games() > 0 ? points() / games() : 0.5; }
};

// Logistic Elo, which is infinite for a score of 0 or 1.
double elo_of(double score);
double score_of(double elo);

struct EloEstimate {
  double elo;
  double low;  // The 95% interval.
  double high;
};

// The interval comes from the spread of the pairs, since the two games of an opening are not independent. It is
// unbounded until two pairs have ended differently.
EloEstimate estimate_elo(const Tally& tally);

}  // namespace sanban::match
