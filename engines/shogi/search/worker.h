#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "common/search/control.h"
#include "engines/shogi/eval/evaluator.h"
#include "engines/shogi/search/correction.h"
#include "engines/shogi/search/move_picker.h"
#include "engines/shogi/search/policy.h"
#include "engines/shogi/search/search.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// What one thread needs to know of a search.
struct SearchTask {
  // What the threads tell each other.
  struct Shared {
    std::atomic<bool> stop = false;
    std::atomic<std::uint64_t> other_nodes = 0;  // Of all but the first thread's alpha-beta search, a little behind.
  };

  const GameLine& game;
  const SearchOptions& options;
  Shared& shared;
  SearchControl* control;  // Null for all threads but the first.
};

// One thread's principal variation search, below the root. pvs.cpp has the search, and worker.cpp what it stands on.
class Worker {
 public:
  using Line = MoveList<Move, kMaxPly + 1>;

  Worker(std::shared_ptr<const Network> network, SearchTable& table);

  void set_network(std::shared_ptr<const Network> network) { evaluator_ = Evaluator(std::move(network)); }
  // Forgets what earlier searches taught it.
  void clear();

  // The task must outlive the calls below.
  void start(const SearchTask& task);
  // Until the first iteration is done, a few nodes are searched whatever the limits say.
  void finish_first_iteration() { min_nodes_ = 0; }

  struct RankedMove {
    Move move;
    int surprise;
  };
  // The root's moves, the most promising first.
  std::vector<RankedMove> root_moves();
  // The score of a root move, which is exact between `alpha` and `beta` and otherwise a bound. `best_line` then
  // follows that move.
  Score search_root_move(Move move, int depth, Score alpha, Score beta);
  // A quicker look at whether a root move beats `alpha`.
  bool root_move_beats(RankedMove ranked, int depth, Score alpha);
  const Line& best_line() const { return nodes_by_ply_[1].best_line; }

  // After a stop, scores mean nothing.
  bool stopped() const { return stopped_; }
  std::uint64_t nodes() const { return nodes_; }
  int selective_depth() const { return selective_depth_; }

 private:
  // Knuth and Moore's node types, as far as they can be foreseen.
  enum class NodeType : std::uint8_t { kPv, kCut, kAll };

  struct Node {
    const Position* position;
    RecentMoves recent;
    int last_surprise = 0;
    Score static_score;  // Corrected. In check it is what the move before started from, and before `evaluate` none.
    Line best_line;
    MovePicker::Buffer moves;
  };

  // The position after a move, which is on the worker's line for as long as this lives.
  class Child {
   public:
    // Move::none() passes.
    Child(Worker& worker, int ply, Move move, int surprise);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { worker_.game_history_.pop(); }

   private:
    Worker& worker_;
    Position position_;
  };

  // What a node knows before it tries a move.
  struct NodeInfo {
    TtEntry entry;
    Score net_score = kNoScore;  // In check there is none.
    Correction::Features features{};
  };

  Score search(int ply, int depth, Score alpha, Score beta, NodeType type);
  Score search_moves(int ply, int depth, Score alpha, Score beta, NodeType type, const NodeInfo& info);
  std::optional<Score> prune_node(int ply, int depth, Score beta, const NodeInfo& info);
  Score scout(int ply, int depth, Score alpha, NodeType parent, int surprise);
  int reduction(int surprise, NodeType type) const;
  bool is_good_check(int ply, Move move, int surprise) const;
  void learn_from_move(int ply, Move move, const MovePicker& picker, const NodeContext& context, bool beat_alpha);
  void learn_from_node(int ply, int depth, Score score, Bound bound, const NodeInfo& info);
  Score quiesce(int ply, Score alpha, Score beta, bool tries_checks);

  std::optional<Score> score_by_rule(int ply);
  std::optional<Score> immediate_win(int ply);
  bool overlooks(int ply, Move move) const {
    return skill_.oversight > 0 && skill_.overlooks(move, nodes_by_ply_[ply].recent.last, task_->options.seed);
  }
  void evaluate(int ply, NodeInfo& info);
  TtEntry probe(int ply) const;
  void store(int ply, int depth, Score score, Bound bound, Move move, const NodeInfo& info);
  NodeContext context_at(int ply, int depth, Score alpha, const TtEntry& entry);
  void extend_best_line(int ply, Move move);
  void count_node();

  const Position& position_at(int ply) const { return *nodes_by_ply_[ply].position; }

  SearchTable& table_;
  Evaluator evaluator_;
  MoveHistory move_history_;
  Correction correction_;
  std::vector<Node> nodes_by_ply_;

  // Of the current search.
  const SearchTask* task_ = nullptr;
  SearchParameters parameters_;
  Policy policy_;
  Skill skill_;
  GameRules rules_;
  History game_history_;
  std::vector<std::uint64_t> boards_about_to_repeat_;
  std::uint64_t nodes_ = 0;
  std::uint64_t min_nodes_ = 0;
  int root_depth_ = 0;
  int selective_depth_ = 0;
  bool stopped_ = false;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
