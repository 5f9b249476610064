#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/search/control.h"
#include "common/search/thread_pool.h"
#include "engines/shogi/engine.h"
#include "engines/shogi/eval/network.h"
#include "engines/shogi/rules/game_line.h"
#include "engines/shogi/search/policy.h"
#include "engines/shogi/search/skill.h"
#include "engines/shogi/search/tt_entry.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

class MateProbe;
class Worker;

// The number of the last move that can still win by mate.
constexpr int last_mating_move(const GameRules& rules) {
  return rules.move_limit == 0 ? INT32_MAX : rules.move_limit - (rules.last_move_may_mate ? 0 : 1);
}

struct SearchOptions {
  GameRules rules;
  SearchParameters parameters;
  Policy policy = built_in_policy();
  PolicyObserver* observer = nullptr;  // Only for one thread.
  std::vector<Move> root_moves;        // Unless empty, the legal moves to choose from.
  int lines = 1;
  bool uses_helpers = true;  // The threads beside the first.
  bool prunes_root = false;  // As any other node. A search of a few hundred nodes then gets twice as deep.
  // Each root move gets a random penalty of up to the skill's noise, drawn from `seed`. Reported scores leave it out.
  // The table keeps a skill's misjudgements until it is cleared.
  Skill skill;
  std::uint64_t seed = 0;
  MateProbe* mate_probe = nullptr;  // Gets its turn after each iteration, and where the best move fails low.
  OnProgress report;                // Called after each iteration.
};

// Searches one position at a time, and keeps its table and histories for the next. The setters throw std::bad_alloc or
// std::system_error, and then change nothing.
class Searcher {
 public:
  Searcher(std::shared_ptr<const Network> network, std::size_t megabytes);
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  ~Searcher();

  void set_network(std::shared_ptr<const Network> network);
  void set_hash(std::size_t megabytes);
  void set_threads(int count);
  // Afterwards a search on one thread, limited by depth or nodes, always gives the same result.
  void clear();

  const std::shared_ptr<const Network>& network() const { return network_; }
  int hash_permille() const { return table_.hashfull(); }

  // Deepens an alpha-beta search until `control` ends it.
  SearchResult search(const GameLine& game, SearchControl& control, const SearchOptions& options = {});

 private:
  void add_workers(std::size_t count);

  std::shared_ptr<const Network> network_;
  SearchTable table_;
  std::unique_ptr<ThreadPool> pool_;
  // Made by the first search, so that an engine starts at once.
  std::vector<std::unique_ptr<Worker>> workers_;
  bool table_is_empty_ = true;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
