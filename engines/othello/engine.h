#pragma once

// Othello's search and evaluation, for every protocol and command.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/platform/isa.h"
#include "common/search/limits.h"
#include "common/search/signals.h"
#include "engines/othello/rules/board.h"

namespace sanban::othello {

// Scores are for the side to move. They are in hundredths of a disc, but for a Solution's.
inline constexpr int kDisc = 100;
inline constexpr int kMaxLevel = 10;

// An evaluation, which any number of engines may share. Null stands for the built-in one.
using Weights = std::shared_ptr<const struct Net>;
// Throws InputError as "FILE: cause".
Weights read_weights(const std::string& path);

struct Settings {
  Weights weights;
  int threads = 1;
  std::size_t hash_megabytes = 64;
  int midgame_hash_percent = 25;  // The endgame solver has the rest.
  std::optional<int> level;       // A strength for people, from 1 to kMaxLevel.
  std::uint64_t seed = 1;         // For the random choices of a level.
};

// The position to search. Pass a Position or its Discs, which are other types on each code path.
struct Root {
  template <class AnyDiscs>
    requires requires(AnyDiscs discs) { discs.own.bits(); }
  Root(const AnyDiscs& discs, Side side = kBlack) : own(discs.own.bits()), other(discs.other.bits()), mover(side) {}
  template <class AnyPosition>
    requires requires(AnyPosition position) { position.mover(); }
  Root(const AnyPosition& position) : Root(position.discs(), position.mover()) {}

  std::uint64_t own;
  std::uint64_t other;
  Side mover;
};

// A principal variation.
struct ScoredLine {
  std::vector<Move> moves;  // Never empty. Passes are among them.
  int score = 0;
  int depth = 0;       // In discs.
  int confidence = 0;  // The endgame solver's selectivity in percent, or 0 from a midgame search.
  bool exact = false;
};

struct SearchResult {
  Move move = Move::pass();  // A pass also where the game is over.
  int score = 0;
  bool exact = false;
  std::uint64_t nodes = 0;
  Milliseconds time{};
  // From `search` and `analyze`, the best first. There is one for a forced pass, and none once the game is over.
  std::vector<ScoredLine> lines;
};

// Called on the caller's thread, whenever all lines have been searched more deeply.
using OnProgress = std::function<void(const SearchResult&)>;

// A pass of the endgame solver costs about as much as a midgame search that stops `lead` squares short of the end.
struct SolverPass {
  int confidence;
  int lead;

  // A search that is limited to `depth` makes this pass from here on. A shallow one is meant to be weak.
  constexpr int max_empties(int depth) const { return depth + std::min(depth, lead); }
};
inline constexpr std::array kSolverPasses{SolverPass{68, 13}, SolverPass{95, 11}, SolverPass{100, 10}};

struct SolveOptions {
  bool win_loss_draw = false;  // Find only the outcome, which is faster.
  std::optional<int> guess;    // In discs. Near the true score, it saves time.
  int confidence = 100;        // Below 100 percent, it ends with the first selective pass that is at least so sure.
};

// Scores are final disc differences.
struct Solution {
  Move move = Move::pass();  // A pass also where the game is over. It achieves `lower`.
  int score = 0;             // The best estimate, between the two bounds.
  int lower = -kMaxScore;    // Both bounds are proven.
  int upper = kMaxScore;
  int confidence = 0;  // Of the last pass that was finished, in percent.
  std::uint64_t nodes = 0;
  Milliseconds time{};

  bool exact() const { return lower == upper; }
  SearchResult result() const { return {move, score * kDisc, exact(), nodes, time}; }
};

// Runs one search at a time, and keeps what it learns for the next. An exact score is always the same. An estimate
// depends on the searches before it, and with several threads on chance. A search that is stopped has a legal move.
class Engine {
 public:
  virtual ~Engine() = default;

  // Where it throws, for a value out of range or for lack of memory, the engine stays as it was.
  virtual void configure(const Settings& settings) = 0;
  // Clears the tables, so that on one thread the next search depends on nothing but its position and limits.
  virtual void new_game() = 0;

  // The move to play: iterative deepening, and then kSolverPasses. A level reports no progress.
  virtual SearchResult search(const Root& root, const Limits& limits, const Signals& signals = {},
                              const OnProgress& on_progress = {}) = 0;
  // The same for the best `line_count` moves (MultiPV), and always at full strength.
  virtual SearchResult analyze(const Root& root, int line_count, const Limits& limits, const Signals& signals = {},
                               const OnProgress& on_progress = {}) = 0;
  // The endgame solver alone. It has no use for a limit on the depth.
  virtual Solution solve(const Root& root, const SolveOptions& options, const Limits& limits,
                         const Signals& signals = {}) = 0;
  // The midgame search alone, `depth` discs ahead. Exact where that is the end of the game.
  virtual SearchResult estimate(const Root& root, int depth, const Signals& signals = {}) = 0;
  // The static evaluation. Exact where the game is over.
  virtual int evaluate(const Root& root) const = 0;
};

// The paths that this game is compiled for. Given another, it runs the fastest one before that.
std::vector<Isa> code_paths();

// Throws as `configure` does.
std::unique_ptr<Engine> make_engine(const Settings& settings, Isa isa = best_isa());

// The same count as `perft`, on a code path of one's choice.
std::uint64_t fast_perft(const Root& root, int depth, Isa isa = best_isa());

}  // namespace sanban::othello
