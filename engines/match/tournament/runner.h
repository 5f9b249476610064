#pragma once

#include <functional>
#include <string>

#include "engines/match/tournament/standings.h"

namespace sanban::match {

// Called on the thread that runs the tournament.
struct Observer {
  std::function<void(const Standings&)> on_progress;
  // A forfeit, or something that the user should know about an engine. A warning is given once.
  std::function<void(const std::string&)> on_notice;
};

struct RunResult {
  Standings standings;
  bool interrupted;
};

// Plays the games that the folder lacks, until all are played, an SPRT is decided, or SIGINT or SIGTERM arrives.
// Throws InputError where the tournament cannot go on. The games that have ended are safe in any case.
RunResult run_tournament(const Settings& settings, const Observer& observer);

}  // namespace sanban::match
