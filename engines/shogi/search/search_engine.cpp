// The Engine of this code path.

#include <algorithm>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <vector>

#include "common/board/perft.h"
#include "common/input_error.h"
#include "common/random.h"
#include "common/search/thread_pool.h"
#include "engines/shogi/eval/evaluator.h"
#include "engines/shogi/eval/nnue.h"
#include "engines/shogi/mate/solver.h"
#include "engines/shogi/per_path.h"
#include "engines/shogi/rules/legality.h"
#include "engines/shogi/search/handicap.h"
#include "engines/shogi/search/mate_probe.h"
#include "engines/shogi/search/search.h"
#include "engines/shogi/search/skill.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

constexpr int kOpeningMoves = 24;

Settings checked(const Settings& settings) {
  check_range("hash_megabytes", settings.hash_megabytes, 1);
  check_range("threads", settings.threads, 1, ThreadPool::kMaxSizeForOneSearch);
  check_range("move_limit", settings.rules.move_limit, 0);
  check_range("multi_pv", settings.multi_pv, 1);
  check_range("skill_level", settings.skill_level, 1, Settings::kFullSkill);
  check_range("strength", settings.strength, 1, Settings::kFullStrength);
  check_range("opening_variety", settings.opening_variety, 0, kMaxEvaluation);
  for (const auto& [name, field, min, max] : kTunables) check_range(name, settings.parameters.*field, min, max);
  return settings;
}

std::shared_ptr<const Network> network_of(const Settings& settings) {
  if (!settings.weights) return built_in_net();
  std::shared_ptr<const Network> network = std::dynamic_pointer_cast<const Network>(settings.weights);
  if (!network) throw InputError("these weights were loaded for another code path than the engine's");
  return network;
}

std::vector<Move> checked(std::span<const Move> moves, const Position& position) {
  for (const Move move : moves) {
    if (!is_legal(position, move)) throw InputError("illegal move {} among the first moves", move.usi());
  }
  return {moves.begin(), moves.end()};
}

class SearchEngine final : public Engine {
 public:
  explicit SearchEngine(const Settings& settings)
      : settings_{.weights = settings.weights, .hash_megabytes = checked(settings).hash_megabytes},
        searcher_(network_of(settings), settings.hash_megabytes) {
    configure(settings);
  }

  void configure(const Settings& settings) override {
    if (checked(settings).weights != settings_.weights) {
      searcher_.set_network(network_of(settings));
      settings_.weights = settings.weights;
    }
    if (settings.hash_megabytes != settings_.hash_megabytes) set_hash(settings.hash_megabytes);
    if (settings.threads != settings_.threads) set_threads(settings.threads);
    settings_ = settings;
    random_ = Random(settings.seed);
  }

  void new_game() override {
    reclaim_hash();
    searcher_.clear();
    proven_losses_.clear();
  }

  SearchResult search(const GameMoves& moves, const Limits& limits, const Signals& signals,
                      const OnProgress& on_progress, std::span<const Move> first_moves) override {
    const GameLine& game = follow(moves);
    const Position& position = game.position();
    SearchControl control(limits, &signals, position.mover());
    reclaim_hash();
    if (!settings_.alpha_beta_only && first_moves.empty() && may_declare_win(position, settings_.rules.entering_king)) {
      return {.action = SearchResult::Action::kDeclareWin};
    }

    const int strength = limits.infinite
                             ? Settings::kFullStrength
                             : std::min(settings_.strength, Skill::strength_of_level(settings_.skill_level));
    Skill skill = Skill::of(strength);
    // A weak player's misjudgements must not reach an analysis through the table.
    if (std::exchange(last_strength_, strength) != strength) searcher_.clear();
    const bool varies = !limits.infinite && position.move_number() <= kOpeningMoves && game.start().move_number() == 1;
    skill.noise = std::max(skill.noise, varies ? settings_.opening_variety : 0);
    skill.soft_nodes = std::min(skill.soft_nodes, settings_.soft_nodes);
    SearchOptions options{.rules = settings_.rules,
                          .parameters = settings_.parameters,
                          .root_moves = checked(first_moves, position),
                          .lines = settings_.multi_pv,
                          .uses_helpers = strength == Settings::kFullStrength,
                          .prunes_root = settings_.soft_nodes != UINT64_MAX,
                          .skill = skill,
                          .seed = random_.next()};
    // Past the limit the host evidently plays on, and a search in which every move draws would play at random.
    if (position.move_number() > options.rules.move_limit) options.rules.move_limit = 0;
    MateProbe probe(game, options.rules, first_moves, std::ranges::count(proven_losses_, previous_key_) > 0);
    if (!settings_.alpha_beta_only && strength == Settings::kFullStrength) options.mate_probe = &probe;

    const auto complete = [&](SearchResult result) {
      probe.merge_into(result);
      result.time = control.elapsed();
      return result;
    };
    if (on_progress) options.report = [&](const SearchResult& progress) { on_progress(complete(progress)); };
    SearchResult result = complete(searcher_.search(game, control, options));
    if (probe.mate()) proven_losses_.push_back(position.key_after(result.best().moves.front()));
    // A move that it failed to think of may hold the game.
    const bool may_resign =
        !limits.infinite && !result.lines.empty() && (skill.inattention == 0 || is_decisive(result.best().score));
    if (result.lines.empty() || (may_resign && resigns(game, result.best().score))) {
      result.action = SearchResult::Action::kResign;
    }
    return result;
  }

  MateResult solve_mate(const GameMoves& moves, const Limits& limits, const Signals& signals,
                        const OnMateProgress& on_progress, std::span<const Move> first_moves) override {
    const Position& position = follow(moves).position();
    SearchControl control(limits, &signals, position.mover());
    const MateGoal goal{.first_moves = checked(first_moves, position),
                        .omits_futile_interpositions = !position.king(position.mover()) || position.move_number() == 1};
    searcher_.set_hash(1);
    return shogi::solve_mate(position, goal, settings_.hash_megabytes, control, on_progress);
  }

  Score evaluate(const GameMoves& moves) override {
    return shogi::evaluate(follow(moves).position(), searcher_.network());
  }

  int hash_permille() const override { return searcher_.hash_permille(); }

 private:
  void set_hash(int megabytes) {
    try {
      searcher_.set_hash(megabytes);
    } catch (const std::bad_alloc&) {
      throw InputError("cannot allocate {} MB of hash, so it stays at {} MB", megabytes, settings_.hash_megabytes);
    }
    settings_.hash_megabytes = megabytes;
  }

  void set_threads(int count) {
    try {
      searcher_.set_threads(count);
    } catch (const std::exception&) {
      throw InputError("cannot start {} threads, so their number stays as it was", count);
    }
  }

  // Takes back what the mate solver borrowed.
  void reclaim_hash() {
    try {
      searcher_.set_hash(settings_.hash_megabytes);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the engine can still play with a small table.
    }
  }

  // The game in this path's types. Most requests go on from the last one, and then only the new moves are played.
  const GameLine& follow(const GameMoves& game) {
    if (!game_ || game.start != start_ ||
        std::ranges::mismatch(game_->moves(), game.moves).in1 != game_->moves().end()) {
      game_.emplace(Position(game.start));
      start_ = game.start;
      previous_key_ = 0;
    }
    for (const Move move : std::span(game.moves).subspan(game_->moves().size())) {
      previous_key_ = game_->position().key();
      game_->play(move);
    }
    return *game_;
  }

  // Whoever gives a handicap is behind from the first move, and must not resign for that.
  bool resigns(const GameLine& game, Score score) const {
    if (!settings_.resign_score) return false;
    const Score handicap = is_decisive(score) ? 0 : handicap_given_by(game.position().mover(), game.start());
    return score + handicap <= -*settings_.resign_score;
  }

  Settings settings_;
  Searcher searcher_;
  Random random_{0};
  int last_strength_ = Settings::kFullStrength;
  Setup start_;
  std::optional<GameLine> game_;
  std::uint64_t previous_key_ = 0;            // Of the position before the game's last move.
  std::vector<std::uint64_t> proven_losses_;  // The keys of positions in which the probe's mates left the opponent.
};

}  // namespace
}  // namespace SANBAN_ISA

template <>
std::unique_ptr<Engine> make_on<kThisIsa>(const Settings& settings) {
  return std::make_unique<SearchEngine>(settings);
}

template <>
std::uint64_t perft_on<kThisIsa>(const Setup& position, int depth) {
  return perft(Position(position), depth);
}

}  // namespace sanban::shogi
