#pragma once

#include <string>

#include "engines/match/referees/outcome.h"

namespace sanban::match {

// What a tournament keeps of a game beside its record.
struct GameResult {
  int number;
  Outcome outcome;
  int moves = 0;
  std::string record;  // A path within the tournament's folder.
  BySide<double> cpu_seconds{};
};

}  // namespace sanban::match
