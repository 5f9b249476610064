// The subcommands that work on game records: annotate and convert.

#include <algorithm>
#include <functional>
#include <set>

#include "common/platform/cpu.h"
#include "engines/othello/app/annotator.h"
#include "engines/othello/app/commands.h"
#include "engines/othello/eval/evaluation.h"
#include "engines/othello/records/ggf.h"
#include "engines/othello/records/record_file.h"
#include "engines/othello/records/transcript.h"
#include "protocol/cli/batch.h"
#include "protocol/cli/learning.h"

namespace sanban::othello::inline SANBAN_ISA {
namespace {

// Gives the text to write for one game, or throws InputError.
using Rewrite = std::function<std::string(Record&, const RecordFile&)>;

void rewrite_file(const std::string& path, cli::Batch& batch, const Rewrite& rewrite) {
  std::optional<RecordFile> file;
  for (bool ended = false; !ended;) {
    std::optional<std::string> text;
    try {
      if (!file) file.emplace(path);
      std::optional<Record> record = file->next();
      ended = !record;
      if (record) text = file->naming_the_place([&] { return rewrite(*record, *file); });
    } catch (const BadGame& error) {
      batch.refuse(error.what());
    } catch (const InputError& error) {
      return batch.refuse(error.what());
    }
    for (const std::string& warning : file->take_warnings()) batch.note(warning);
    if (text) batch.write(*text);
  }
}

void rewrite_games(const cli::Values& values, cli::Batch& batch, const Rewrite& rewrite) {
  for (const std::vector<std::string>& paths : values.uses("FILE...")) {
    for (const std::string& path : paths) rewrite_file(path, batch, rewrite);
  }
}

std::string describe_loss(Side side, const Loss& loss) {
  return fmt::format("{} lost {} discs ({} exact, {} estimated)", name_of(side),
                     Value{loss.exact + loss.estimated, loss.estimated == 0}.text(), loss.exact / kDisc,
                     Value{loss.estimated}.text());
}

int annotate(const cli::Values& values) {
  AnnotationSettings settings{.redo = values.has("redo"),
                              .mark_mistakes = values.has("mistakes"),
                              .add_better_lines = values.has("better"),
                              .count_losses = values.has("losses")};
  settings.exact_empties = values.integer("exact", 0, 60).value_or(settings.exact_empties);
  settings.depth = values.integer("depth", 1, 60).value_or(settings.depth);
  if (const auto discs = values.integer("threshold", 1, 2 * kMaxScore)) settings.threshold = *discs * kDisc;

  load_weights(values);
  Annotator annotator(settings, resources_from(values, core_count()));
  cli::Batch batch(values, "annotate");
  rewrite_games(values, batch, [&](Record& record, const RecordFile& file) {
    const BySide<Loss> losses =
        annotator.annotate(record, [&](std::size_t done, std::size_t total) { batch.show_progress(done, total); });
    if (settings.count_losses) {
      batch.note(fmt::format("{}: {}; {}", file.place(), describe_loss(kBlack, losses[kBlack]),
                             describe_loss(kWhite, losses[kWhite])));
    }
    return record.to_sgf();
  });
  return batch.finish();
}

// Adds the names of what a format with one line of play would drop.
void note_losses(const Record& record, bool is_ggf, std::set<std::string>& dropped) {
  // These give the moves and the board, or describe the SGF file itself.
  constexpr std::array kImplied{"B", "W", "AB", "AW", "AE", "PL", "FF", "GM", "CA", "SZ"};
  constexpr std::size_t kMostNames = 30;
  for (const NodeId id : record.tree().main_line()) {
    if (record.tree().next_sibling(id)) dropped.insert("variations");
    for (const sgf::Property& property : record.tree()[id].properties) {
      if (std::ranges::any_of(kImplied, [&](auto name) { return property.is(name); })) continue;
      const std::string loss = is_ggf ? ggf_loss(record, id, property) : property.name;
      if (!loss.empty()) dropped.insert(dropped.size() < kMostNames ? loss : "others");
    }
  }
}

int convert(const cli::Values& values) {
  const std::string format = to_lower(values.text("to").value_or(""));
  if (format != "sgf" && format != "transcript" && format != "ggf") {
    throw cli::UsageError(values.has("to") ? "--to must be sgf, transcript or ggf, not " + quote(format)
                                           : "--to sgf|transcript|ggf is missing");
  }
  cli::Batch batch(values, "convert");
  std::set<std::string> dropped;
  std::size_t games = 0;
  rewrite_games(values, batch, [&](const Record& record, const RecordFile& /*file*/) {
    batch.show_progress(++games, 0);
    if (format == "sgf") return record.to_sgf();
    const std::string line = format == "ggf" ? to_ggf(record) : to_transcript(record.main_game());
    note_losses(record, format == "ggf", dropped);
    return line + '\n';
  });
  if (!dropped.empty()) {
    const std::vector<std::string_view> names(dropped.begin(), dropped.end());
    batch.note(fmt::format("note: {} cannot hold these, so they are left out: {}",
                           format == "ggf" ? "GGF" : "a transcript", join(names, ", ")));
  }
  return batch.finish();
}

}  // namespace

cli::Subcommand annotate_command() {
  return {"annotate",
          {"FILE..."},
          "Writes games as SGF, with a value V[] on every move of every variation.\n"
          "Values are in discs from Black's side: V[6] is exact, and V[6.00] an estimate.",
          "sanban-othello annotate game.sgf --mistakes --better --losses -o game.sgf",
          {{"exact", "EMPTIES", "solve positions with at most this many empty squares (default 20)"},
           {"depth", "N", "look N moves ahead in the others (default 14)"},
           {"redo", "", "replace the values that are already there"},
           {"mistakes", "", "mark mistakes with BM"},
           {"better", "", "add a better line to each mistake, as a variation"},
           {"threshold", "DISCS", "the least loss that is a mistake (default 2 if exact, otherwise 6)"},
           {"losses", "", "print each player's total loss on standard error"},
           {"threads", "N", "search on N threads (default: all cores)"},
           kHashOption,
           cli::kWeightsOption,
           cli::Batch::kOutputOption},
          annotate};
}

cli::Subcommand convert_command() {
  return {"convert",
          {"FILE..."},
          "Converts games from SGF, GGF, WTHOR or transcripts, which are told apart by content.",
          "sanban-othello convert WTH_1980.wtb --to sgf -o 1980.sgf",
          {{"to", "FORMAT", "sgf, transcript or ggf"}, cli::Batch::kOutputOption},
          convert};
}

}  // namespace sanban::othello::inline SANBAN_ISA
