#pragma once

#include <cstdint>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include "engines/match/tournament/game_result.h"

namespace sanban::match {

// The finished games, a line each in the order that they ended. Lines are only ever appended, so a crash can at
// worst leave the last one without its end, and that line does not count. Memory holds just where each line starts.
class Journal {
 public:
  using Visit = std::function<void(const GameResult&)>;

  // Calls `on_game` once for each game that the file has. Throws InputError with the place for a damaged line.
  Journal(std::string path, int game_count, const Visit& on_game);

  bool has(int number) const { return number <= static_cast<int>(offsets_.size()) && offsets_[number - 1] >= 0; }
  void append(const GameResult& result);

  // The games at this moment. It stays valid while more are appended.
  class Snapshot {
   public:
    // By rising number.
    void for_each(const Visit& visit) const;

   private:
    friend Journal;
    std::string path_;
    std::vector<std::int64_t> offsets_;
  };
  Snapshot snapshot() const;

 private:
  void index(int number, std::size_t line_size);

  std::string path_;
  std::vector<std::int64_t> offsets_;  // By game, and -1 for one that is not played.
  std::int64_t size_ = 0;
  std::ofstream output_;
};

}  // namespace sanban::match
