#include "tests/support/shared_files.h"

#include <cstdlib>
#include <filesystem>

#include "common/text/text_file.h"
#include "common/text/words.h"

namespace sanban::test {

std::optional<std::string> shared_path(const std::string& name) {
  const char* folder = std::getenv("SANBAN_SHARED");
  const std::string path = std::string(folder != nullptr ? folder : "../shared") + "/" + name;
  return std::filesystem::exists(to_path(path)) ? std::optional(path) : std::nullopt;
}

std::vector<Row> shared_table(const std::string& name) {
  std::vector<Row> rows;
  if (const std::optional<std::string> path = shared_path(name)) {
    TextFile file(*path);
    while (const std::optional<std::string> line = file.next_line()) {
      const std::vector<std::string_view> cells = split(*line, '\t');
      rows.emplace_back(cells.begin(), cells.end());
    }
  }
  return rows;
}

}  // namespace sanban::test
