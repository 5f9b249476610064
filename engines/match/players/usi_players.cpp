#include "engines/match/players/usi_players.h"

#include <algorithm>
#include <utility>

#include "common/text/words.h"
#include "protocol/upi/messages.h"

namespace sanban::match {
namespace {

// As CSA records write a mate: this, less its length in plies.
constexpr int kMateScore = 100'000;
constexpr std::size_t kMaxIntroductionLines = 1000;

Opinion to_opinion(usi::Score score) {
  if (!score.is_mate) return {static_cast<double>(score.value)};
  const int plies = std::clamp(score.value, -kMateScore / 2, kMateScore / 2);
  return {static_cast<double>((plies > 0 ? kMateScore : -kMateScore) - plies), /*exact=*/true};
}

bool declares_option(const std::string& line, std::string_view name) {
  return to_lower(line).starts_with(to_lower(fmt::format("option name {} type ", name)));
}

}  // namespace

void UsiStylePlayer::shake_hands(std::string_view protocol) {
  connection().request(protocol, greeting_time());
  connection().read_until(fmt::format("{}ok", protocol), [this](std::string_view line) {
    if (introduction_.size() < kMaxIntroductionLines) introduction_.emplace_back(line);
    const std::string_view word = split_first_word(line).first;
    if (word != "id" && word != "option" && word != "info") connection().note_nonsense(line);
  });
  for (const auto& [name, value] : engine().options) {
    connection().send(fmt::format("setoption name {}{}", name, value.empty() ? "" : " value " + value));
  }
}

void UsiStylePlayer::wait_until_ready() {
  connection().request("isready", engine().timeout);
  connection().read_until("readyok");
}

Answer UsiStylePlayer::read_answer() {
  Answer answer;
  const std::string words = connection().read_until("bestmove", [&](std::string_view line) {
    const auto [word, rest] = split_first_word(line);
    if (word != "info") return connection().note_nonsense(line);
    usi::Info info = usi::parse_info(rest);
    if (info.multi_pv.value_or(1) != 1) return;
    if (info.score) answer.opinion = to_opinion(*info.score);
    if (!info.line.empty()) answer.line = std::move(info.line);
  });
  answer.time = time_since_request();
  const std::vector<std::string_view> parts = split_words(words);
  answer.move = parts.empty() ? "" : parts[0];
  expected_reply_ = parts.size() > 2 && parts[1] == "ponder" ? parts[2] : "";
  return answer;
}

void UsiStylePlayer::end_game(Side own, const Outcome& outcome) {
  if (outcome.winner) {
    connection().send(outcome.winner == own ? "gameover win" : "gameover lose");
  } else {
    // UPI knows no draw.
    connection().send(engine().protocol == Protocol::kUsi ? "gameover draw" : "gameover lose");
  }
}

std::vector<std::string> UsiPlayer::greet() {
  shake_hands("usi");
  std::vector<std::string> warnings;
  for (const auto& [name, value] : engine().options) {
    // GUIs send the USI_ options whether or not they are declared.
    const auto declares = [&](const std::string& line) { return declares_option(line, name); };
    if (!name.starts_with("USI_") && std::ranges::none_of(introduction(), declares)) {
      warnings.push_back(fmt::format("does not list the option {}", quote(name)));
    }
  }
  return warnings;
}

void UsiPlayer::start_game(const Referee& /*referee*/) {
  if (!std::exchange(pondered_, {}).empty()) {
    connection().request("stop", engine().timeout);
    read_answer();
  }
  wait_until_ready();
  connection().send("usinewgame");
}

Answer UsiPlayer::choose(const Question& question) {
  const std::string position = question.referee.position_line(engine(), std::nullopt);
  Milliseconds stopping{};
  if (const std::string pondered = std::exchange(pondered_, {}); !pondered.empty()) {
    expect_no_answer_yet();
    connection().request(pondered == position ? "ponderhit" : "stop", question.allowed);
    Answer answer = read_answer();
    if (pondered == position) return answer;
    stopping = answer.time;
  }
  connection().send(position);
  connection().request(usi::format_go(go_for(question.referee.to_move(), question.clocks)),
                       question.allowed - stopping);
  Answer answer = read_answer();
  answer.time += stopping;
  return answer;
}

void UsiPlayer::await_opponent(const Referee& referee, const BySide<std::optional<GameClock>>& clocks) {
  const auto allows = [](const auto& option) {
    return equals_ignoring_case(option.first, "USI_Ponder") && equals_ignoring_case(option.second, "true");
  };
  if (expected_reply().empty() || std::ranges::none_of(engine().options, allows)) return;
  pondered_ = referee.position_line(engine(), std::nullopt) + ' ' + expected_reply();
  usi::Go go = go_for(opponent(referee.to_move()), clocks);
  go.limits.ponder = true;
  connection().send(pondered_);
  connection().send(usi::format_go(go));
}

// The answer to this `stop` is read before the next game, where a failure costs the engine nothing.
void UsiPlayer::end_game(Side own, const Outcome& outcome) {
  if (!pondered_.empty()) connection().send("stop");
  UsiStylePlayer::end_game(own, outcome);
}

usi::Go UsiPlayer::go_for(Side own, const BySide<std::optional<GameClock>>& clocks) const {
  usi::Go go{.limits = engine().limits};
  if (const std::optional<GameClock>& clock = clocks[own]) {
    // One `go` has one kind of clock, so the opponent's is shown as if it were of this engine's kind.
    BySide<GameClock>& shown = go.clocks.emplace(BySide<GameClock>{*clock, *clock});
    if (const auto& other = clocks[opponent(own)]) shown[opponent(own)].remaining = other->remaining;
  }
  return go;
}

void UsiPlayer::expect_no_answer_yet() {
  while (const std::optional<std::string> line = connection().read_within(Milliseconds(0))) {
    if (split_first_word(*line).first == "bestmove")
      throw Fault(Reason::kProtocol, "answered while it was still to ponder");
  }
}

std::vector<std::string> UpiPlayer::greet() {
  shake_hands("upi");
  if (engine().limits.depth) return {"cannot be told depth= under UPI"};
  return {};
}

void UpiPlayer::start_game(const Referee& referee) {
  for (const std::string& line : referee.preamble()) connection().send(line);
  wait_until_ready();
}

Answer UpiPlayer::choose(const Question& question) {
  // UPI has no clock, so we budget it for the engine.
  Limits limits = engine().limits;
  limits.clock = question.clocks[question.referee.to_move()];
  if (const std::optional<TimeBudget> budget = time_budget(limits)) limits.movetime = budget->soft;
  connection().send(question.referee.position_line(engine(), std::nullopt));
  connection().request(upi::format_go(limits), question.allowed);
  return read_answer();
}

}  // namespace sanban::match
