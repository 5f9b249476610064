#include "engines/match/tournament/journal.h"

#include <cerrno>
#include <cstring>
#include <utility>

#include "common/input_error.h"
#include "common/platform/files.h"
#include "common/text/words.h"
#include "engines/match/tournament/json_formats.h"

namespace sanban::match {

Journal::Journal(std::string path, int game_count, const Visit& on_game) : path_(std::move(path)) {
  std::ifstream input(to_path(path_), std::ios::binary);
  if (!input && std::filesystem::exists(to_path(path_)))
    throw InputError("{}: cannot open: {}", path_, std::strerror(errno));
  std::string line;
  for (int line_number = 1; std::getline(input, line) && !input.eof(); ++line_number) {
    if (trim(line).empty()) {
      size_ += static_cast<std::int64_t>(line.size()) + 1;
      continue;
    }
    GameResult result{};
    try {
      result = result_from_json(line);
      if (result.number > game_count) throw InputError("this tournament has no game {}", result.number);
      if (has(result.number)) throw InputError("game {} is here twice", result.number);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}. Delete the line to have its game played again", path_, line_number, error.what());
    }
    index(result.number, line.size() + 1);
    on_game(result);
  }
}

void Journal::append(const GameResult& result) {
  if (!output_.is_open()) {
    std::error_code absent;
    std::filesystem::resize_file(to_path(path_), size_, absent);  // Drops a line that was cut off.
    output_.open(to_path(path_), std::ios::binary | std::ios::app);
  }
  const std::string line = result_to_json(result) + '\n';
  if (!(output_ << line << std::flush)) throw InputError("{}: cannot write: {}", path_, std::strerror(errno));
  index(result.number, line.size());
}

void Journal::index(int number, std::size_t line_size) {
  if (number > static_cast<int>(offsets_.size())) offsets_.resize(number, -1);
  offsets_[number - 1] = std::exchange(size_, size_ + static_cast<std::int64_t>(line_size));
}

Journal::Snapshot Journal::snapshot() const {
  Snapshot snapshot;
  snapshot.path_ = path_;
  snapshot.offsets_ = offsets_;
  return snapshot;
}

void Journal::Snapshot::for_each(const Visit& visit) const {
  std::ifstream input(to_path(path_), std::ios::binary);
  std::string line;
  std::int64_t next = 0;
  for (const std::int64_t offset : offsets_) {
    if (offset < 0) continue;
    if (offset != next) input.seekg(offset);  // A seek drops the stream's buffer.
    if (!std::getline(input, line)) throw InputError("{}: cannot read: the file has changed", path_);
    next = offset + static_cast<std::int64_t>(line.size()) + 1;
    visit(result_from_json(line));
  }
}

}  // namespace sanban::match
