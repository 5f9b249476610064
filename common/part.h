#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "common/text/words.h"

namespace sanban {

// One of several machines' share of a job, as `--shard I/N` gives it.
struct Part {
  int index = 1;
  int count = 1;

  // Throws InputError.
  static Part parse(std::string_view text) {
    const std::vector<std::string_view> numbers = split(text, '/');
    if (numbers.size() != 2) throw InputError("--shard takes I/N, not {}", quote(text));
    const int parts = parse_integer(numbers[1], "N of --shard", 1, 10'000'000);
    // Job arrays count from 0 or from 1, and either way covers every part once.
    const int part = parse_integer(numbers[0], "I of --shard", 0, parts);
    return {part == 0 ? parts : part, parts};
  }

  // The pieces of the job are numbered from 0.
  bool includes(std::size_t piece) const { return static_cast<int>(piece % count) == index - 1; }
};

}  // namespace sanban
