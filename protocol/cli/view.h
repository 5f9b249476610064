#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/viewer/story.h"
#include "protocol/cli/program.h"

namespace sanban::cli {

// The game of a file that `view` was asked for.
struct ChosenGame {
  std::optional<viewer::Story> story;  // Empty where the file has fewer games.
  std::size_t games_seen = 0;          // Reading stops at the game after the chosen one.
};

// `choose` takes a path and a game's number, from 1.
Subcommand view_command(std::string_view example, std::function<ChosenGame(const std::string&, std::size_t)> choose);

// A `choose` for a File whose `next` streams records and throws BadGame. Only the chosen game has to be good.
template <class File, auto StoryOf>
ChosenGame choose_game(const std::string& path, std::size_t number) {
  File file(path);
  ChosenGame chosen;
  for (; chosen.games_seen <= number; ++chosen.games_seen) {
    const bool is_chosen = chosen.games_seen + 1 == number;
    try {
      const auto record = file.next();
      if (!record) break;
      if (is_chosen) chosen.story = StoryOf(*record);
    } catch (const BadGame&) {
      if (is_chosen) throw;
    } catch (const InputError&) {
      if (!chosen.story) throw;
    }
  }
  return chosen;
}

}  // namespace sanban::cli
