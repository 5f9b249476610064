#include "engines/shogi/search/search.h"

#include <algorithm>

#include "engines/shogi/search/mate_probe.h"
#include "engines/shogi/search/root_search.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// A helper thread's line wins if it is both deeper and better, or a quicker mate.
bool is_better(const ScoredLine& line, const ScoredLine& than) {
  return line.score > than.score && (line.depth > than.depth || (is_mate(line.score) && line.score > 0));
}

}  // namespace

Searcher::Searcher(std::shared_ptr<const Network> network, std::size_t megabytes)
    : network_(std::move(network)), table_(megabytes), pool_(std::make_unique<ThreadPool>(1)) {}

Searcher::~Searcher() = default;

void Searcher::set_network(std::shared_ptr<const Network> network) {
  for (const auto& worker : workers_) worker->set_network(network);
  network_ = std::move(network);
  clear();
}

void Searcher::set_hash(std::size_t megabytes) {
  if (megabytes != table_.megabytes()) table_ = SearchTable(megabytes);
}

void Searcher::set_threads(int count) {
  try {
    add_workers(count);
    pool_ = std::make_unique<ThreadPool>(count);
  } catch (...) {
    workers_.resize(std::min<std::size_t>(workers_.size(), pool_->size()));
    throw;
  }
  workers_.resize(count);
}

void Searcher::clear() {
  add_workers(pool_->size());
  if (std::exchange(table_is_empty_, true)) return;
  table_.clear();
  for (const auto& worker : workers_) worker->clear();
}

void Searcher::add_workers(std::size_t count) {
  while (workers_.size() < count) workers_.push_back(std::make_unique<Worker>(network_, table_));
}

// Lazy SMP: every thread searches the whole tree, and they help each other only through the table.
SearchResult Searcher::search(const GameLine& game, SearchControl& control, const SearchOptions& options) {
  if (game.position().legal_moves().empty()) return {};
  add_workers(pool_->size());
  table_.new_search();
  table_is_empty_ = false;

  SearchTask::Shared shared;
  std::vector<SearchResult> results(options.uses_helpers ? workers_.size() : 1);
  pool_->run([&](int thread) {
    if (thread >= std::ssize(results)) return;
    // Even where a report throws, the helpers must end.
    const std::unique_ptr<SearchTask::Shared, void (*)(SearchTask::Shared*)> stop_helpers(
        thread == 0 ? &shared : nullptr, [](SearchTask::Shared* done) { done->stop = true; });
    results[thread] = search_root(*workers_[thread], {game, options, shared, thread == 0 ? &control : nullptr});
  });

  SearchResult* best = results.data();
  for (SearchResult& result : results) {
    if (options.lines == 1 && options.skill.noise == 0 && !control.limits().depth &&
        is_better(result.best(), best->best()) &&
        std::ranges::count(shared.refuted_moves, result.best().moves.front()) == 0)
      best = &result;
  }
  best->nodes = options.mate_probe != nullptr ? options.mate_probe->nodes() : 0;
  for (std::size_t thread = 0; thread < results.size(); ++thread) best->nodes += workers_[thread]->nodes();
  return std::move(*best);
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
