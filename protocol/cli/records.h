#pragma once

// What the subcommands that rewrite game records have in common.

#include <optional>
#include <string>
#include <string_view>

#include "protocol/cli/batch.h"
#include "protocol/cli/program.h"

namespace sanban::cli {

inline constexpr Option kRecordsOutputOption{"output,o", "FILE", "write to FILE, which may be the input"};

// One of `formats`: what --to names, or else the extension of --output, or else `fallback`.
std::string_view format_from(const Values& values, Words formats, std::optional<std::string_view> fallback = {});

// Opens --output for games in `format`, with a note where its name promises one of the `readable` ones instead.
Batch records_batch(const Values& values, std::string label, std::string_view format, Words readable);

void note_losses(Batch& batch, std::string_view format, Words losses);

// Calls `use` with each good game of a File whose `next` streams records and throws BadGame, and reports the others.
// `use` may throw BadGame too.
template <class File, class Use>
void read_games(const std::string& path, Batch& batch, Use use) {
  std::optional<File> file;
  const auto attempt = [&](auto step) {
    try {
      step();
    } catch (const BadGame& error) {
      batch.refuse(error.what());
    }
  };
  for (bool ended = false; !ended;) {
    decltype(file->next()) record;
    try {
      if (!file) file.emplace(path);
      attempt([&] { ended = !(record = file->next()); });
    } catch (const InputError& error) {
      return batch.refuse(error.what());
    }
    for (const std::string& warning : file->take_warnings()) batch.note(warning);
    if (record) attempt([&] { use(*record, *file); });
  }
}

// The same for all the files of the operand FILE...
template <class File, class Use>
void for_each_game(const Values& values, Batch& batch, Use use) {
  for (const std::vector<std::string>& paths : values.uses("FILE...")) {
    for (const std::string& path : paths) read_games<File>(path, batch, use);
  }
}

}  // namespace sanban::cli
