#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/platform/isa.h"
#include "common/search/limits.h"
#include "common/search/signals.h"
#include "engines/shogi/rules/declaration.h"
#include "engines/shogi/rules/game_line.h"
#include "engines/shogi/search_parameters.h"

// The shogi engine, apart from any protocol:
//
//   make_engine({})->search(GameLine::parse("startpos moves 7g7f"), {.depth = 10}).best().moves.front().usi()
namespace sanban::shogi {

// For the side to move, in hundredths of a pawn.
using Score = int;

inline constexpr int kMaxPly = 128;
// A mate in n plies scores kMateScore - n.
inline constexpr Score kMateScore = 32000;
// Any score beyond this is a forced result. YaneuraOu caps its static scores here too.
inline constexpr Score kMaxEvaluation = 31753;

constexpr bool is_mate(Score score) { return score >= kMateScore - kMaxPly || score <= kMaxPly - kMateScore; }
constexpr bool is_decisive(Score score) { return score > kMaxEvaluation || score < -kMaxEvaluation; }
// Negative where the side to move is mated.
constexpr int plies_to_mate(Score score) { return score > 0 ? kMateScore - score : -kMateScore - score; }

// A net. It never changes, so any number of engines on its code path may share it.
class Weights {
 public:
  // An accumulator has a multiple of this many units.
  static constexpr int kWidthStep = 64;
  static constexpr int kMaxWidth = 960;

  virtual ~Weights() = default;
  // The architecture, such as "HalfKP 256x2-32-32".
  virtual std::string name() const = 0;
  virtual int width() const = 0;
};

inline constexpr int kMaxFvScale = 128;

// Reads Sanban's weights or YaneuraOu's `nn.bin`. A folder stands for the `nn.bin` in it, and an empty path for the
// built-in net. The output of an `nn.bin` is divided by `fv_scale`, or else by the FV_SCALE of the `eval_options.txt`
// beside it, or else by 16. Throws InputError as "FILE: cause".
std::shared_ptr<const Weights> read_weights(const std::string& path, std::optional<int> fv_scale = {},
                                            Isa isa = best_isa());

// What differs between tournaments.
struct GameRules {
  EnteringKingRule entering_king = EnteringKingRule::k27Points;
  int move_limit = 0;              // The game is drawn once this many moves are played. 0 is no limit.
  bool last_move_may_mate = true;  // False where the move that reaches the limit draws even if it mates.
};

struct Settings {
  static constexpr int kFullSkill = 10;
  static constexpr int kFullStrength = 40;

  std::shared_ptr<const Weights> weights;  // Null for the built-in net.
  int hash_megabytes = 16;
  int threads = 1;
  GameRules rules;
  int multi_pv = 1;

  // An infinite search is analysis, and ignores these four. Of the first two, the weaker counts.
  int skill_level = kFullSkill;       // From 1.
  int strength = kFullStrength;       // From 1, in steps of about 100 Elo.
  Score opening_variety = 0;          // Up to move 24, any move within this score of the best may be played.
  std::optional<Score> resign_score;  // Resigns this far behind, not counting a handicap that it gave.

  std::uint64_t seed = 0;  // Of the random choices after `configure`.
  // No iteration starts after this many nodes. Unlike a node limit, it wastes no work. It is for self-play, and also
  // leaves out the root moves that are too unlikely for the depth.
  std::uint64_t soft_nodes = UINT64_MAX;
  // Leaves out the mate solver and the declaration at the root, as `bench` and self-play do.
  bool alpha_beta_only = false;
  SearchParameters parameters;
};

struct ScoredLine {
  int depth = 0;  // 0 where there was no time to look at the move at all.
  Score score = 0;
  std::vector<Move> moves;
};

struct SearchResult {
  enum class Action : std::uint8_t { kMove, kResign, kDeclareWin };

  Action action = Action::kMove;
  std::vector<ScoredLine> lines;  // The best first. Empty where there is no legal move, or a win to declare.
  int selective_depth = 0;
  std::uint64_t nodes = 0;
  Milliseconds time{};

  const ScoredLine& best() const { return lines.front(); }
};

struct MateResult {
  enum class Verdict : std::uint8_t { kUnknown, kNoMate, kMate, kShortestMate };

  Verdict verdict = Verdict::kUnknown;
  std::vector<Move> line;  // Checks and evasions, ending in mate. For kShortestMate both sides play their best.
  std::uint64_t nodes = 0;
  int hash_permille = 0;
  Milliseconds time{};
};

using OnProgress = std::function<void(const SearchResult&)>;
using OnMateProgress = std::function<void(const MateResult&)>;

// One thread at a time may call an engine, and any other may raise the signals of its search. Engines share nothing
// but their weights. Bad settings and illegal `first_moves` throw InputError.
class Engine {
 public:
  virtual ~Engine() = default;

  // Where the memory or the threads are not to be had, it throws, and the engine goes on with those that it has.
  virtual void configure(const Settings& settings) = 0;
  // Clears what earlier searches left. On one thread, a search by depth or nodes then always gives the same result.
  virtual void new_game() = 0;

  // Chooses a move, among `first_moves` unless that is empty, and reports after each iteration. It returns once there
  // is nothing left to search, even if `limits` are infinite or ponder.
  virtual SearchResult search(const GameMoves& game, const Limits& limits, const Signals& signals = {},
                              const OnProgress& on_progress = {}, std::span<const Move> first_moves = {}) = 0;
  // Looks for a mate by checks alone, and then for shorter ones. It borrows the memory of the hash. In a mate problem,
  // which has no attacking king or stands at move 1, futile interpositions do not count.
  virtual MateResult solve_mate(const GameMoves& game, const Limits& limits, const Signals& signals = {},
                                const OnMateProgress& on_progress = {}, std::span<const Move> first_moves = {}) = 0;
  // The static score.
  virtual Score evaluate(const GameMoves& game) = 0;

  // How full the hash is, in thousandths. `on_progress` may ask too.
  virtual int hash_permille() const = 0;
};

// The paths that this game is compiled for. Given another, it runs the fastest one before that.
std::vector<Isa> code_paths();

std::unique_ptr<Engine> make_engine(const Settings& settings, Isa isa = best_isa());

// The number of move sequences of exactly `depth` plies.
std::uint64_t fast_perft(const Setup& position, int depth, Isa isa = best_isa());

}  // namespace sanban::shogi
