#include "protocol/cli/view.h"

#include <cstdint>
#include <system_error>
#include <utility>

#include "common/platform/console.h"
#include "common/platform/files.h"
#include "common/viewer/page.h"
#include "protocol/cli/shared_options.h"

namespace sanban::cli {

Subcommand view_command(std::string_view example, std::function<ChosenGame(const std::string&, std::size_t)> choose) {
  auto view = [choose = std::move(choose)](const Values& values) {
    const std::string input = *values.text("FILE");
    const std::string output = output_from(values);
    const std::size_t number = values.integer<std::size_t>("game", 1, INT32_MAX).value_or(1);
    std::error_code absent;
    if (input != "-" && output != "-" && std::filesystem::equivalent(to_path(input), to_path(output), absent)) {
      throw InputError("{}: the page would replace its own record", output);
    }

    const auto [story, games_seen] = choose(input, number);
    const std::string name = input == "-" ? "<stdin>" : input;
    if (!story) throw InputError("{}: has no game {}: the last is game {}", name, number, games_seen);
    write_file(output, viewer::standalone_page(*story));
    if (games_seen > number && !values.has("game")) {
      write_error(name + ": has several games, and this is the first. Choose another with --game N");
    }
    return kExitSuccess;
  };
  return {.name = "view",
          .operands = {"FILE"},
          .summary = "Write a game as one HTML page, to step through in a browser.",
          .example = example,
          .options = {{"game", "N", "show game N of the file (default 1)"}, kOutputOption},
          .run = std::move(view)};
}

}  // namespace sanban::cli
