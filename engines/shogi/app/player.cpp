#include "engines/shogi/app/player.h"

#include <chrono>
#include <new>
#include <random>
#include <utility>

#include "common/input_error.h"
#include "common/search/control.h"
#include "common/search/thread_pool.h"

namespace sanban::shogi {
namespace {

constexpr int kMaxHashMegabytes = 1 << 17;
constexpr int kMaxLines = 600;
constexpr int kNeverResign = 99999;

std::uint64_t fresh_seed() {
  return std::random_device()() ^ std::chrono::system_clock::now().time_since_epoch().count();
}

}  // namespace

Player::Player(const NetChoice& net, Milliseconds network_delay, Isa isa)
    : isa_(isa),
      default_net_(net),
      settings_{.weights = net.path.empty() ? nullptr : read_weights(net.path, net.fv_scale, isa)},
      engine_(make_engine(settings_, isa)),
      random_(fresh_seed()),
      network_delay_(network_delay) {
  add_resource_options();
  add_play_options();
  book_.add_to(options_);
}

template <class Value>
void Player::set(Value Settings::* field, Value value) {
  Settings changed = settings_;
  changed.*field = std::move(value);
  engine_->configure(changed);
  settings_ = std::move(changed);
}

void Player::set_rules(const GameRules& rules) { set(&Settings::rules, rules); }

void Player::add_resource_options() {
  options_.add_spin("USI_Hash", settings_.hash_megabytes, 1, kMaxHashMegabytes,
                    [this](int megabytes) { set(&Settings::hash_megabytes, megabytes); });
  options_.add_spin("Threads", settings_.threads, 1, ThreadPool::kMaxSizeForOneSearch,
                    [this](int count) { set(&Settings::threads, count); });
  // GUIs send every option before every game, so a default that stays one loads nothing.
  options_.add_filename("EvalFile", [this](const std::string& path) {
    if (!std::exchange(net_.path, path).empty() || !path.empty() || net_refusal_) load_net();
  });
  options_.add_spin("FV_SCALE", 0, 0, kMaxFvScale, [this](int number) {
    const std::optional<int> scale = number == 0 ? std::nullopt : std::optional(number);
    if (std::exchange(net_.fv_scale, scale) != scale) load_net();
  });
}

void Player::add_play_options() {
  // The host decides when to ponder, so this only tells it that we can.
  options_.add_check("USI_Ponder", false, [](bool) {});
  options_.add_spin("NetworkDelay", static_cast<int>(network_delay_.count()), 0, 10'000,
                    [this](int delay) { network_delay_ = Milliseconds(delay); });
  options_.add_spin("MultiPV", settings_.multi_pv, 1, kMaxLines,
                    [this](int count) { set(&Settings::multi_pv, count); });
  options_.add_alias("USI_MultiPV", "MultiPV");
  options_.add_spin("SkillLevel", settings_.skill_level, 1, Settings::kFullSkill,
                    [this](int level) { set(&Settings::skill_level, level); });
  options_.add_spin("Strength", settings_.strength, 1, Settings::kFullStrength,
                    [this](int strength) { set(&Settings::strength, strength); });
  options_.add_spin("OpeningVariety", settings_.opening_variety, 0, 1000,
                    [this](Score margin) { set(&Settings::opening_variety, margin); });
  options_.add_spin("RandomSeed", 0, 0, INT32_MAX,
                    [this](int seed) { random_ = Random(seed == 0 ? fresh_seed() : seed); });
  options_.add_spin("ResignValue", kNeverResign, 1, kNeverResign,
                    [this](Score score) { set(&Settings::resign_score, std::optional(score)); });
  options_.add_spin("MaxMovesToDraw", 0, 0, 100'000,
                    [this](int moves) { set_rules({settings_.rules.entering_king, moves}); });
  options_.add_combo("EnteringKingRule", "CSARule27", {"CSARule27", "CSARule24", "NoEnteringKing"},
                     [this](std::string_view name) {
                       const EnteringKingRule rule = name == "CSARule27"   ? EnteringKingRule::k27Points
                                                     : name == "CSARule24" ? EnteringKingRule::k24Points
                                                                           : EnteringKingRule::kNoDeclaration;
                       set_rules({rule, settings_.rules.move_limit});
                     });
}

void Player::add_tunable_options() {
  for (const Tunable& tunable : kTunables) {
    const auto change = [this, field = tunable.field](int value) {
      SearchParameters parameters = settings_.parameters;
      parameters.*field = value;
      set(&Settings::parameters, parameters);
    };
    options_.add_spin(std::string(tunable.name), settings_.parameters.*tunable.field, tunable.min, tunable.max, change);
  }
}

void Player::load_net() {
  const std::string& path = net_.path.empty() ? default_net_.path : net_.path;
  const std::optional<int> fv_scale = net_.fv_scale ? net_.fv_scale : default_net_.fv_scale;
  net_refusal_.reset();
  try {
    set(&Settings::weights, path.empty() ? nullptr : read_weights(path, fv_scale, isa_));
  } catch (const InputError& error) {
    net_refusal_ = error.what();
  } catch (const std::bad_alloc&) {
    net_refusal_ = path + ": not enough memory";
  }
  if (net_refusal_) throw InputError(*net_refusal_);
}

Engine& Player::engine() {
  if (net_refusal_) throw InputError(*net_refusal_);
  book_.repeat_refusal();
  return *engine_;
}

Decision Player::decide(const Turn& turn) {
  Engine& searching = engine();
  SearchControl control(turn.limits, &turn.signals, turn.game.position().mover());
  const bool declares =
      turn.first_moves.empty() && may_declare_win(turn.game.position(), settings_.rules.entering_king);
  // An infinite search is analysis, which a book move would not give.
  const auto line =
      declares || turn.limits.infinite ? std::nullopt : book_.suggest(turn.game, turn.first_moves, random_);

  Decision decision;
  if (line) {
    decision = {{.lines = {*line}}, /*is_from_book=*/true};
  } else {
    set(&Settings::seed, random_.next());
    Limits limits = turn.limits;
    limits.overhead += network_delay_ + control.elapsed();
    decision.result = searching.search(turn.game, limits, turn.signals, turn.report, turn.first_moves);
    if (turn.report && !decision.result.lines.empty()) turn.report(decision.result);
  }
  if (turn.on_decided) turn.on_decided();
  control.wait_for_release();
  return decision;
}

}  // namespace sanban::shogi
