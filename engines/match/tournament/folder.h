#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "engines/match/tournament/journal.h"
#include "engines/match/tournament/standings.h"

namespace sanban::match {

// These throw InputError with the file's name.
Plan read_plan(const std::string& folder);
Journal read_journal(const std::string& folder, const Plan& plan, const Journal::Visit& on_game);

// The settings in which two plans differ, as "--games is 4 there and 6 here".
std::optional<std::string> differences_between(const Plan& there, const Plan& here);

// A tournament's folder, open for adding games from any thread. No other process can open it meanwhile.
class Folder {
 public:
  // Creates it, or resumes it if it holds this very plan. Throws InputError.
  Folder(const std::string& path, const Plan& plan);
  ~Folder();

  bool has(int number) const;
  bool is_decided() const;
  Standings standings() const;

  // The game's record must have been saved. This makes its page.
  void add(const GameResult& result);
  // Rewrites results.json and index.html from the journal.
  void publish() const;

 private:
  class Lock;

  void resume_game(const GameResult& result);

  std::string path_;
  Plan plan_;
  Standings standings_;
  std::set<int> games_without_page_;
  std::unique_ptr<Lock> lock_;
  Journal journal_;
  mutable std::mutex mutex_;
};

}  // namespace sanban::match
