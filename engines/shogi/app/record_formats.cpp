#include "engines/shogi/app/record_formats.h"

#include <boost/json/serialize.hpp>

#include "engines/shogi/records/csa_writer.h"
#include "engines/shogi/records/kif_writer.h"
#include "engines/shogi/rules/notation.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

bool has_usual_start(const Record& record) {
  return record.start().key() == usual_start().key() && record.start().move_number() == 1;
}

// Calls `write(move)` along the main line, for a format that holds nothing else about the moves.
template <class Write>
void write_bare_moves(const Record& record, Losses& losses, Write write) {
  bool has_times = false;
  bool has_comments = false;
  for (NodeId id = kRoot; id != kNoNode; id = record[id].first_child) {
    const Node& node = record[id];
    if (node.move) write(node.move);
    has_times = has_times || node.time;
    has_comments = has_comments || !node.comments.empty();
  }
  if (has_times) losses.insert("times");
  if (has_comments) losses.insert("comments");
  if (!record.headers.empty()) losses.insert("headers");
  if (record.has_variations()) losses.insert("variations");
}

void lose_names_and_ending(const Record& record, Losses& losses) {
  if (!record.names[kBlack].empty() || !record.names[kWhite].empty()) losses.insert("names");
  if (record.ending()) losses.insert("the ending");
}

void write_usi(const Record& record, std::string& out, Losses& losses) {
  out += has_usual_start(record) ? "position startpos" : "position sfen " + to_sfen(record.start());
  std::string_view before = " moves ";
  write_bare_moves(record, losses, [&](Move move) { out.append(std::exchange(before, " ")).append(move.usi()); });
  out += '\n';
  lose_names_and_ending(record, losses);
}

void write_sfens(const Record& record, std::string& out, Losses& losses) {
  Position position = record.start();
  out.append(to_sfen(position)).append("\n");
  write_bare_moves(record, losses, [&](Move move) {
    position.play(move);
    out.append(to_sfen(position)).append("\n");
  });
  lose_names_and_ending(record, losses);
}

void write_json(const Record& record, std::string& out, Losses& losses) {
  const auto name = [&](Side side) {
    return record.names[side].empty() ? "null" : boost::json::serialize(boost::json::string_view(record.names[side]));
  };
  out.append(R"({"names": [)").append(name(kBlack)).append(", ").append(name(kWhite)).append(R"(], "sfen": ")");
  out.append(has_usual_start(record) ? std::string(kStartSfen) : to_sfen(record.start())).append(R"(", "moves": [)");
  std::string_view before = "\"";
  write_bare_moves(record, losses,
                   [&](Move move) { out.append(std::exchange(before, ", \"")).append(move.usi()) += '"'; });
  const std::optional<Ending> ending = record.ending();
  out.append(R"(], "win": ")")
      .append(!ending || !ending->winner ? "-"
              : ending->winner == kBlack ? "b"
                                         : "w")
      .append("\"}");
  if (ending) losses.insert("the cause of the ending");
}

constexpr std::array kFormats{RecordFormat{"usi", write_usi}, RecordFormat{"sfen", write_sfens},
                              RecordFormat{"json", write_json, ",\n", "[\n", "\n]\n"},
                              RecordFormat{"csa", write_csa, "/\n"}, RecordFormat{"kif", write_kif, "\n"}};

}  // namespace

std::span<const RecordFormat> record_formats() { return kFormats; }

}  // namespace sanban::shogi::inline SANBAN_ISA
