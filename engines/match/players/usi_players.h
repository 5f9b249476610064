#pragma once

#include "engines/match/players/player.h"

namespace sanban::match {

// What USI and UPI, which was modelled on it, have in common.
class UsiStylePlayer : public Player {
 public:
  using Player::Player;

  void end_game(Side own, const Outcome& outcome) override;

  // The lines before `usiok` or `upiok`.
  const std::vector<std::string>& introduction() const { return introduction_; }
  void wait_until_ready();
  // Reads up to `bestmove`, with the last score and line before it.
  Answer read_answer();

 protected:
  void shake_hands(std::string_view protocol);

 private:
  std::vector<std::string> introduction_;
};

class UsiPlayer : public UsiStylePlayer {
 public:
  using UsiStylePlayer::UsiStylePlayer;

  std::vector<std::string> greet() override;
  void start_game(const Referee& referee) override;
  Answer choose(const Question& question) override;
};

class UpiPlayer : public UsiStylePlayer {
 public:
  using UsiStylePlayer::UsiStylePlayer;

  std::vector<std::string> greet() override;
  void start_game(const Referee& referee) override;
  Answer choose(const Question& question) override;
};

}  // namespace sanban::match
