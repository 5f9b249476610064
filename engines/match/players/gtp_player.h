#pragma once

#include "engines/match/players/player.h"

namespace sanban::match {

class GtpPlayer : public Player {
 public:
  using Player::Player;

  struct Reply {
    bool accepted;
    std::string id;
    std::string text;
  };

  std::vector<std::string> greet() override;
  void start_game(const Referee& referee) override;
  Answer choose(const Question& question) override;

  Reply ask(std::string_view command) { return ask(command, engine().timeout); }
  // A refusal is a Fault.
  std::string demand(std::string_view command);

 private:
  Reply ask(std::string_view command, Milliseconds time);
  void catch_up(const std::vector<Turn>& turns);
  void tell_limits(Side own, const std::optional<GameClock>& clock);

  bool takes_limits_ = false;
  bool gives_score_ = false;
  std::size_t turns_known_ = 0;
};

}  // namespace sanban::match
