#pragma once

#include "engines/match/players/player.h"
#include "protocol/usi/messages.h"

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
  // What followed `ponder` in the latest answer, or nothing.
  const std::string& expected_reply() const { return expected_reply_; }

 private:
  std::vector<std::string> introduction_;
  std::string expected_reply_;
};

// Like a GUI, it lets an engine ponder whose option USI_Ponder is true.
class UsiPlayer : public UsiStylePlayer {
 public:
  using UsiStylePlayer::UsiStylePlayer;

  std::vector<std::string> greet() override;
  void start_game(const Referee& referee) override;
  Answer choose(const Question& question) override;
  void await_opponent(const Referee& referee, const BySide<std::optional<GameClock>>& clocks) override;
  void end_game(Side own, const Outcome& outcome) override;

 private:
  usi::Go go_for(Side own, const BySide<std::optional<GameClock>>& clocks) const;
  void expect_no_answer_yet();

  std::string pondered_;  // The `position` line of a search that has not answered.
};

class UpiPlayer : public UsiStylePlayer {
 public:
  using UsiStylePlayer::UsiStylePlayer;

  std::vector<std::string> greet() override;
  void start_game(const Referee& referee) override;
  Answer choose(const Question& question) override;
};

}  // namespace sanban::match
