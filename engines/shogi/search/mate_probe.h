#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "common/search/control.h"
#include "engines/shogi/engine.h"
#include "engines/shogi/mate/solver.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// A df-pn search of the root beside the alpha-beta search, whose pruning hides long mates that start with a sacrifice.
// It takes turns with that search, on a small share of its nodes.
class MateProbe {
 public:
  // The arguments must outlive it. Where the engine is in the middle of a mate that it has proved, `expects_mate` lets
  // the probe run ahead of its share, so that the sacrifices so far are not in vain.
  MateProbe(const GameLine& game, const GameRules& rules, std::span<const Move> first_moves, bool expects_mate);
  MateProbe(const MateProbe&) = delete;
  MateProbe& operator=(const MateProbe&) = delete;
  ~MateProbe();

  // Goes on for the share that this thread's `own_nodes` have earned, and returns the nodes that it took.
  // `total_nodes` is what counts towards a node limit.
  std::uint64_t advance(std::uint64_t own_nodes, std::uint64_t total_nodes, SearchControl& control);

  // The same for a mate by the opponent after `move`. Its line starts with that move.
  std::optional<ScoredLine> refute(Move move, std::uint64_t own_nodes, std::uint64_t total_nodes,
                                   SearchControl& control);

  std::uint64_t nodes() const { return solver_nodes() + reply_nodes_; }
  const std::optional<ScoredLine>& mate() const { return mate_; }
  // Makes its mate the best line, unless the search has one as quick.
  void merge_into(SearchResult& result) const;

 private:
  struct Reply;

  bool should_stop(std::uint64_t nodes) const;
  std::uint64_t solver_nodes() const { return solver_ ? solver_->nodes() : 0; }

  const GameLine& game_;
  GameRules rules_;
  std::span<const Move> first_moves_;
  int max_plies_;
  std::uint64_t head_start_;
  bool is_done_;
  std::optional<MateSolver> solver_;
  std::optional<ScoredLine> mate_;
  bool shortens_ = true;

  std::unique_ptr<Reply> reply_;  // To the latest move that `refute` was asked about.
  std::vector<Move> safe_moves_;
  std::uint64_t reply_nodes_ = 0;

  // Of the current turn.
  SearchControl* control_ = nullptr;
  std::uint64_t other_nodes_ = 0;
  std::uint64_t budget_ = 0;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
