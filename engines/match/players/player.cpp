#include "engines/match/players/player.h"

#include "engines/match/players/gtp_player.h"
#include "engines/match/players/nboard_player.h"
#include "engines/match/players/usi_players.h"

namespace sanban::match {

bool Player::quit() {
  connection_.send("quit");
  // NBoard engines may know no `quit`, but end with their input.
  if (engine_.protocol == Protocol::kNboard) connection_.process().close_input();
  return connection_.process().wait_for_exit(Connection::Clock::now() + std::chrono::seconds(1)).has_value();
}

std::unique_ptr<Player> start_player(const EngineSettings& engine, std::stop_token stop, LineLog log) {
  switch (engine.protocol) {
    case Protocol::kGtp:
      return std::make_unique<GtpPlayer>(engine, std::move(stop), std::move(log));
    case Protocol::kNboard:
      return std::make_unique<NboardPlayer>(engine, std::move(stop), std::move(log));
    case Protocol::kUpi:
      return std::make_unique<UpiPlayer>(engine, std::move(stop), std::move(log));
    default:
      return std::make_unique<UsiPlayer>(engine, std::move(stop), std::move(log));
  }
}

}  // namespace sanban::match
