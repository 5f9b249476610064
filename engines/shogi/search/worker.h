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
    std::vector<Move> refuted_moves;  // By the first thread's mate solver. Nobody reads it before all have ended.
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
  // Whether an earlier search showed the root to be worth more.
  bool root_is_known_to_beat(Score score) const { return probe(0).proves_at_least(score + 1); }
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
  struct Node {
    const Position* position;
    RecentMoves recent;
    BlockKeys blocks;
    int last_surprise = 0;
    PieceType last_victim = kNone;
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
    bool extends_table_move = false;
    bool skips_table_move = false;
  };

  Score search(int ply, int depth, Score alpha, Score beta, NodeType type);
  Score search_with_lead(int ply, Score estimate, const NodeContext& context, NodeInfo& info);
  std::optional<Score> try_null_move(int ply, int depth, Score beta, int surprise);
  Score search_node(int ply, Score beta, NodeContext context, NodeInfo& info);
  Score search_moves(int ply, Score beta, const NodeContext& context, const NodeInfo& info);
  static Score score_of_pruned_moves(const NodeContext& context);
  Score scout(int ply, int depth, Score alpha, NodeType parent, int surprise);
  int reduction(int ply, int surprise, NodeType type) const;
  bool is_good_check(int ply, Move move, int surprise) const;
  void learn_from_move(int ply, int depth, const MovePicker& picker, bool beat_alpha);
  void learn_from_node(int ply, int depth, Score score, Bound bound, const NodeInfo& info);
  Score quiesce(int ply, Score alpha, Score beta, bool tries_checks);

  std::optional<Score> score_by_rule(int ply);
  std::optional<Score> immediate_win(int ply);
  bool overlooks(int ply, Move move) const {
    const SearchOptions& options = task_->options;
    return options.skill.oversight > 0 && options.skill.overlooks(move, nodes_by_ply_[ply].recent.last, options.seed);
  }
  void evaluate(int ply, NodeInfo& info);
  // The static score, unless the table's bound rules it out.
  Score estimate(int ply, const TtEntry& entry) const {
    const Score score = nodes_by_ply_[ply].static_score;
    return entry.settles(score, score) && !is_decisive(entry.score) ? entry.score : score;
  }
  TtEntry probe(int ply) const;
  void store(int ply, int depth, Score score, Bound bound, Move move, const NodeInfo& info);
  NodeContext context_at(int ply, int depth, Score alpha, NodeType type, const NodeInfo& info) const;
  // The features of the picker's latest move, where the observer wants to hear of it.
  std::optional<FeatureList> trial_of(const MovePicker& picker, int depth) const {
    if (observer_ == nullptr || picker.is_first() || !observer_->wants_trial_at(depth)) return std::nullopt;
    return picker.features();
  }
  void report(const std::optional<FeatureList>& trial, bool came_true) const {
    if (trial) observer_->observe(*trial, came_true);
  }
  void extend_best_line(int ply, Move move);
  void count_node();
  // It also starts to fetch that position's entry in the table.
  Position position_after(int ply, Move move) const;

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
  PolicyObserver* observer_ = nullptr;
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
