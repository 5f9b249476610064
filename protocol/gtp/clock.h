#pragma once

#include <optional>

#include "common/board/side.h"
#include "common/search/limits.h"
#include "protocol/session/command.h"

namespace sanban::gtp {

// Both players' clocks: main time, then Canadian byo-yomi. They run down by themselves where the controller sends no
// `time_left`.
class Clocks {
 public:
  // The commands `time_settings` and `time_left`.
  void set_rules(const protocol::Request& request);
  void set_time_left(const protocol::Request& request);

  void start_game();
  void charge(Side side, Milliseconds used);

  // Adds the side's clock to `limits`, if it has one. `limits.moves_to_go` should be its moves to the end of the game.
  void limit(Side side, Limits& limits) const;

 private:
  struct Period {
    Milliseconds time{};
    int moves = 0;  // 0 in main time.
  };

  std::optional<Milliseconds> main_time_;
  Period byoyomi_;
  BySide<std::optional<Period>> left_{};
};

}  // namespace sanban::gtp
