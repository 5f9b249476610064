#include "engines/match/tournament/json_formats.h"

#include <algorithm>
#include <cmath>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "common/text/words.h"
#include "engines/match/statistics/sprt.h"

namespace sanban::match {
namespace {

namespace json = boost::json;

// Boost.JSON would write 35.2 as 3.52E1, so numbers that people read are formatted here.
std::string number(double value) { return std::isfinite(value) ? fmt::format("{:.3f}", value + 0.0) : "null"; }
std::string string(std::string_view text) { return json::serialize(json::value(text)); }

// Turns whatever Boost.JSON throws for a missing or mistyped member into an InputError.
template <class Read>
auto read_json(std::string_view text, Read read) {
  try {
    return read(json::parse(text).as_object());
  } catch (const InputError&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception&) {
    throw InputError("this is not what sanban-match wrote: {}", quote(text));
  }
}

std::string text_at(const json::object& object, std::string_view key) {
  return std::string(object.at(key).as_string());
}

int integer_at(const json::object& object, std::string_view key, int least, int most) {
  return parse_integer(json::serialize(object.at(key)), key, least, most);
}

std::string tally_members(const Tally& tally) {
  const EloEstimate estimate = estimate_elo(tally);
  return fmt::format(
      R"("wins": {}, "draws": {}, "losses": {}, "pairs": [{}], "elo": {}, "elo_low": {}, "elo_high": {})", tally.wins,
      tally.draws, tally.losses, fmt::join(tally.pairs, ", "), number(estimate.elo), number(estimate.low),
      number(estimate.high));
}

std::string sprt_json(const SprtState& sprt) {
  return fmt::format(R"({{"elo0": {}, "elo1": {}, "llr": {}, "threshold": {}, "verdict": {}}})",
                     number(sprt.bounds.elo0), number(sprt.bounds.elo1), number(sprt.ratio), number(kSprtThreshold),
                     sprt.verdict == Verdict::kOpen ? "null" : string(sprt.verdict == Verdict::kElo1 ? "H1" : "H0"));
}

}  // namespace

std::string plan_to_json(const Plan& plan) {
  json::object conditions;
  for (const auto& [name, value] : plan.conditions) conditions[name] = value;
  json::object object{{"version", kFolderVersion},
                      {"game", plan.game},
                      {"engines", json::array(plan.names.begin(), plan.names.end())},
                      {"games_per_pairing", plan.games_per_pairing},
                      {"gauntlet", plan.gauntlet},
                      {"shard", plan.shard.index},
                      {"shards", plan.shard.count},
                      {"conditions", conditions}};
  if (plan.sprt) object["sprt"] = json::array{plan.sprt->elo0, plan.sprt->elo1};
  return json::serialize(object) + '\n';
}

Plan plan_from_json(std::string_view text) {
  return read_json(text, [](const json::object& object) {
    if (const int version = integer_at(object, "version", 1, INT32_MAX); version > kFolderVersion) {
      throw InputError("the folder has format version {}, and this release reads up to {}", version, kFolderVersion);
    }
    Plan plan{.game = text_at(object, "game"),
              .games_per_pairing = integer_at(object, "games_per_pairing", 1, kMaxGames),
              .gauntlet = object.at("gauntlet").as_bool()};
    for (const json::value& name : object.at("engines").as_array()) plan.names.emplace_back(name.as_string());
    if (plan.names.size() < 2) throw InputError("a tournament has at least two engines");
    plan.shard.count = integer_at(object, "shards", 1, kMaxGames);
    plan.shard.index = integer_at(object, "shard", 1, plan.shard.count);
    for (const auto& member : object.at("conditions").as_object())
      plan.conditions[member.key()] = member.value().as_string();
    if (const json::value* sprt = object.if_contains("sprt")) {
      plan.sprt = {sprt->at(0).to_number<double>(), sprt->at(1).to_number<double>()};
    }
    return plan;
  });
}

std::string result_to_json(const GameResult& result) {
  return fmt::format(
      R"({{"number": {}, "result": "{}", "reason": "{}", "detail": {}, "moves": {}, "record": {}, "cpu_seconds": [{:.6f}]}})",
      result.number, result_text(result.outcome.winner), kReasonNames[result.outcome.reason],
      string(result.outcome.detail), result.moves, string(result.record), fmt::join(result.cpu_seconds, ", "));
}

GameResult result_from_json(std::string_view line) {
  return read_json(line, [](const json::object& object) {
    GameResult result{.number = integer_at(object, "number", 1, kMaxGames),
                      .moves = integer_at(object, "moves", 0, INT32_MAX),
                      .record = text_at(object, "record")};
    // `merge` copies the file of this name, so it must stay within the folder.
    const std::string stem = fmt::format("games/{:06}.", result.number);
    if (!result.record.starts_with(stem) || result.record.find_first_of("/\\", stem.size()) != std::string::npos) {
      throw InputError("{} is not the record of game {}", quote(result.record), result.number);
    }
    const std::string score = text_at(object, "result");
    for (const Side side : kSides) {
      if (score == result_text(side)) result.outcome.winner = side;
      result.cpu_seconds[side] = object.at("cpu_seconds").at(to_index(side)).to_number<double>();
    }
    if (score != result_text(result.outcome.winner)) throw InputError("unknown result {}", quote(score));
    const auto* reason = std::ranges::find(kReasonNames, text_at(object, "reason"));
    if (reason == kReasonNames.end()) throw InputError("unknown reason {}", quote(text_at(object, "reason")));
    result.outcome.reason = static_cast<Reason>(reason - kReasonNames.begin());
    result.outcome.detail = text_at(object, "detail");
    return result;
  });
}

std::string results_head(const Plan& plan, const Standings& standings) {
  std::vector<std::string> engines;
  for (const EngineStanding& engine : standings.engines()) {
    engines.push_back(fmt::format(R"(  {{"name": {}, {}, "forfeits": {}, "cpu_seconds": {}}})", string(engine.name),
                                  tally_members(engine.tally), engine.forfeits, number(engine.cpu_seconds)));
  }
  std::vector<std::string> pairings;
  for (const auto [engine, rival] : standings.schedule().pairings()) {
    pairings.push_back(fmt::format(R"(  {{"engine": {}, "opponent": {}, {}}})", string(plan.names[engine]),
                                   string(plan.names[rival]), tally_members(standings.pairings()[pairings.size()])));
  }
  return fmt::format(
      "{{\"version\": {}, \"game\": {}, \"planned_games\": {},\n\"engines\": [\n{}],\n\"pairings\": [\n{}],\n"
      "\"sprt\": {},\n\"games\": [",
      kFolderVersion, string(plan.game), standings.schedule().games_in_shard(), fmt::join(engines, ",\n"),
      fmt::join(pairings, ",\n"), standings.sprt() ? sprt_json(*standings.sprt()) : "null");
}

std::string results_entry(const GameResult& result, const Standings& standings) {
  const Fixture fixture = standings.schedule().fixture(result.number);
  const auto name = [&](Side side) { return string(standings.engines()[fixture.engines[side]].name); };
  return fmt::format(
      "\n  "
      R"({{"number": {}, "opening": {}, "first": {}, "second": {}, "result": "{}", "reason": "{}", "detail": {}, )"
      R"("moves": {}, "record": {}}})",
      result.number, fixture.opening + 1, name(Side::kFirst), name(Side::kSecond), result_text(result.outcome.winner),
      kReasonNames[result.outcome.reason], string(result.outcome.detail), result.moves, string(result.record));
}

}  // namespace sanban::match
