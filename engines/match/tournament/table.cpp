#include "engines/match/tournament/table.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engines/match/statistics/sprt.h"

namespace sanban::match {
namespace {

// A name must not move the cursor or break its row.
std::string printable(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return name;
}

}  // namespace

std::string format_elo(double elo) { return fmt::format("{:+.1f}", elo + 0.0); }

std::string format_interval(const EloEstimate& estimate) {
  if (std::isinf(estimate.low) && std::isinf(estimate.high)) return "-";
  return fmt::format("{} to {}", format_elo(estimate.low), format_elo(estimate.high));
}

std::string format_sprt(const SprtState& sprt) {
  const std::string verdict = sprt.verdict == Verdict::kOpen   ? "still open"
                              : sprt.verdict == Verdict::kElo1 ? "passed (H1 accepted)"
                                                               : "failed (H0 accepted)";
  return fmt::format("SPRT [{:g}, {:g}]: LLR {:.2f} of +/-{:.2f}, {}", sprt.bounds.elo0, sprt.bounds.elo1, sprt.ratio,
                     kSprtThreshold, verdict);
}

std::string format_table(const Standings& standings) {
  std::size_t width = std::string_view("Engine").size();
  for (const EngineStanding& engine : standings.engines()) width = std::max(width, engine.name.size());
  const auto row = [width](const auto& name, const auto&... cells) {
    return fmt::format("{:<{}}", name, width) +
           fmt::format(" {:>6} {:>6} {:>6} {:>6} {:>7} {:>18} {:>8} {:>8}\n", cells...);
  };

  std::string text = fmt::format("{} of {} games\n", standings.games_played(), standings.schedule().games_in_shard());
  text += row("Engine", "Won", "Drawn", "Lost", "Score", "Elo", "95% interval", "Forfeits", "CPU s");
  for (const auto& [name, tally, forfeits, cpu_seconds] : standings.ranking()) {
    const EloEstimate estimate = estimate_elo(tally);
    const bool has_played = tally.wins + tally.draws + tally.losses > 0;
    text +=
        row(printable(name), tally.wins, tally.draws, tally.losses,
            has_played ? fmt::format("{:.1f}%", 100 * tally.score()) : "-", has_played ? format_elo(estimate.elo) : "-",
            format_interval(estimate), forfeits, fmt::format("{:.1f}", cpu_seconds));
  }
  if (standings.pairings().size() == 1) {
    text += fmt::format("Pairs with 0, 0.5, 1, 1.5, 2 points for {}: {}\n", printable(standings.engines()[0].name),
                        fmt::join(standings.pairings()[0].pairs, ", "));
  }
  if (standings.sprt()) text += format_sprt(*standings.sprt()) + '\n';
  return text;
}

}  // namespace sanban::match
