#include "engines/shogi/app/record_commands.h"

#include "common/platform/cpu.h"
#include "engines/shogi/app/annotator.h"
#include "engines/shogi/app/net_options.h"
#include "engines/shogi/app/record_formats.h"
#include "engines/shogi/records/analysis.h"
#include "engines/shogi/records/record_file.h"
#include "protocol/cli/batch.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

constexpr std::uint64_t kDefaultNodes = 200'000;

const RecordFormat& find_format(std::string_view name) {
  const auto format = std::ranges::find(record_formats(), to_lower(name), &RecordFormat::name);
  if (format == record_formats().end())
    throw cli::UsageError("--to must be usi, sfen, json, csa or kif, not " + quote(name));
  return *format;
}

// Calls `use` for each good game of a file, and reports the others.
void read_records(const std::string& path, cli::Batch& batch, const std::function<void(Record&)>& use) {
  std::optional<RecordFile> file;
  for (;;) {
    std::optional<Record> record;
    try {
      if (!file) file.emplace(path);
      record = file->next();
    } catch (const BadGame& error) {
      batch.refuse(error.what());
      continue;
    } catch (const InputError& error) {
      return batch.refuse(error.what());
    }
    for (const std::string& warning : file->warnings()) batch.note(warning);
    if (!record) return;
    use(*record);
  }
}

// Writes the games of all the files in one format, each after `change` has seen it.
int rewrite(const cli::Values& values, const RecordFormat& format, cli::Batch& batch,
            const std::function<void(Record&)>& change) {
  Losses losses;
  std::size_t games = 0;
  std::string text;
  for (const std::vector<std::string>& paths : values.uses("FILE...")) {
    for (const std::string& path : paths) {
      read_records(path, batch, [&](Record& record) {
        change(record);
        text.assign(games++ == 0 ? format.opening : format.between_games);
        format.write(record, text, losses);
        batch.write(text);
      });
    }
  }
  if (games > 0) batch.write(format.closing);
  if (games > 1 && format.name == "kif") {
    batch.note(fmt::format("note: the KIF holds {} games, and most other programs expect one", games));
  }
  if (!losses.empty()) {
    const std::vector<std::string_view> names(losses.begin(), losses.end());
    batch.note(
        fmt::format("note: {} cannot hold these, so they are left out: {}", to_upper(format.name), join(names, ", ")));
  }
  return batch.finish();
}

int convert(const cli::Values& values) {
  const std::optional<std::string> name = values.text("to");
  if (!name) throw cli::UsageError("--to usi|sfen|json|csa|kif is missing");
  const RecordFormat& format = find_format(*name);
  cli::Batch batch(values, "convert");
  std::size_t games = 0;
  return rewrite(values, format, batch, [&](Record& /*record*/) { batch.show_progress(++games, 0); });
}

Limits limits_from(const cli::Values& values) {
  Limits limits{.depth = values.integer("depth", 1, 64), .nodes = values.integer<std::uint64_t>("nodes", 1, INT64_MAX)};
  if (const auto time = values.integer("movetime", 1, INT32_MAX)) limits.movetime = Milliseconds(*time);
  if (!limits.fixed()) limits.nodes = kDefaultNodes;
  return limits;
}

// The positions that have no analysis in the form to be written. With `redo`, none keeps its old one.
std::vector<NodeId> nodes_to_annotate(Record& record, bool (*is_analysis)(const Comment&), bool redo) {
  std::vector<NodeId> nodes;
  for (NodeId id = kRoot; id < record.size(); ++id) {
    Node& node = record[id];
    if (node.ending) continue;
    if (redo) std::erase_if(node.comments, is_analysis);
    if (std::ranges::none_of(node.comments, is_analysis)) nodes.push_back(id);
  }
  return nodes;
}

int annotate(const cli::Values& values) {
  const bool output_is_csa = to_lower(values.text("output").value_or("")).ends_with(".csa");
  const std::string name = to_lower(values.text("to").value_or(output_is_csa ? "csa" : "kif"));
  if (name != "kif" && name != "csa") throw cli::UsageError("--to must be kif or csa, not " + quote(name));
  const bool is_csa = name == "csa";
  Annotator annotator(limits_from(values), values.integer("threads", 1, 256).value_or(core_count()),
                      values.integer<std::size_t>("hash", 1, 65536).value_or(8), net_from(values));
  cli::Batch batch(values, "annotate");
  return rewrite(values, find_format(name), batch, [&](Record& record) {
    const std::vector<NodeId> nodes =
        nodes_to_annotate(record, is_csa ? is_csa_analysis : is_kif_analysis, values.has("redo"));
    annotator.annotate(record, nodes, [&](std::size_t done) { batch.show_progress(done, nodes.size()); });
    // CSA has no field for the depth, and nobody needs a warning about something that was never in the input.
    for (const NodeId id : nodes) {
      if (std::optional<Evaluation>& evaluation = record[id].evaluation; is_csa && evaluation) evaluation->depth = 0;
    }
  });
}

}  // namespace

cli::Subcommand convert_command() {
  return {.name = "convert",
          .operands = {"FILE..."},
          .summary = "Convert games from CSA, KIF, KI2, USI or SFEN, which are told apart by content.",
          .example = "sanban-shogi convert game.ki2 --to csa -o game.csa",
          .options = {{"to", "FORMAT", "usi, sfen (a line per position), json (python-shogi's), csa or kif"},
                      cli::Batch::kOutputOption},
          .run = convert};
}

cli::Subcommand annotate_command() {
  return {.name = "annotate",
          .operands = {"FILE..."},
          .summary = "Add a score and a best line to every move, for ShogiGUI and ShogiHome to graph.",
          .example = "sanban-shogi annotate game.kif --movetime 1000 -o analysed.kifu",
          .options = {{"nodes", "N", "search N nodes a position (default 200000, unless there is another limit)"},
                      {"depth", "N", "search N plies deep"},
                      {"movetime", "MS", "search MS milliseconds a position"},
                      {"redo", "", "replace the analysis that is already there"},
                      {"threads", "N", "search N positions at a time (default: all cores)"},
                      {"hash", "MB", "megabytes of hash for each thread (default 8)"},
                      kEvalFileOption,
                      kFvScaleOption,
                      {"to", "FORMAT", "kif or csa (default kif, or csa for an output named *.csa)"},
                      cli::Batch::kOutputOption},
          .run = annotate};
}

}  // namespace sanban::shogi::inline SANBAN_ISA
