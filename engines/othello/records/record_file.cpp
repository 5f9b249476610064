#include "engines/othello/records/record_file.h"

#include <utility>

#include "common/platform/encoding.h"
#include "common/text/words.h"
#include "engines/othello/records/ggf.h"
#include "engines/othello/records/transcript.h"

namespace sanban::othello::inline SANBAN_ISA {
namespace {

// How far into a file its first tree may start.
constexpr std::size_t kHeadBytes = std::size_t{1} << 16;

// Adds a line's moves to the end of a record, and its remark to the last of them.
void add_line(std::string_view line, Game& game, Record& record) {
  const std::size_t known = game.plies().size();
  play_transcript(line, game);
  NodeId last = record.tree().size() - 1;
  for (const Ply& ply : game.plies().subspan(known)) {
    if (!ply.move.is_pass()) last = record.add_move(last, ply);
  }
  const std::string_view remark = transcript_remark(line);
  if (!remark.empty()) record.node(last).set("C", remark);
}

}  // namespace

RecordFile::RecordFile(const std::string& path) : file_(path) {
  while (head_.size() < kHeadBytes && !sgf::Reader::has_tree(head_)) {
    const std::string_view bytes = file_.read_text();
    if (bytes.empty()) break;
    head_ += bytes;
  }
  if (Wthor::is_header(head_)) {
    try {
      wthor_.emplace(next_bytes(Wthor::kHeaderBytes), path);
    } catch (const InputError& error) {
      throw InputError("{}: {}", file_.name(), error.what());
    }
  } else if (sgf::Reader::has_tree(head_)) {
    trees_.emplace([this] { return read_more(); },
                   [](std::string_view line) { return is_transcript(guess_to_utf8(line)); });
  }
}

std::optional<Record> RecordFile::next() {
  if (ended_) return std::nullopt;
  ++game_number_;
  notes_ = {};
  try {
    std::optional<Record> record = trees_ ? next_tree() : wthor_ ? next_wthor_game() : next_transcript();
    if (record) return record;
  } catch (const sgf::LineError& error) {
    throw BadGame("{}: {}", place(error.line()), error.what());
  }
  ended_ = true;
  if (game_number_ == 1) throw InputError("{}:1: no game in SGF, GGF, WTHOR or transcript form", file_.name());
  return std::nullopt;
}

std::string RecordFile::place(std::size_t line) const {
  if (wthor_) return fmt::format("{}: game {}", file_.name(), game_number_);
  return fmt::format("{}:{}: game {}", file_.name(), line != 0 ? line : game_line_, game_number_);
}

std::vector<std::string> RecordFile::take_warnings() {
  std::vector<std::string> warnings;
  if (wthor_ && !wthor_->has_names() && game_number_ == 1) {
    warnings.push_back(file_.name() +
                       ": note: without wthor.jou and wthor.trn beside it, players and tournaments have only numbers");
  }
  for (const auto& [line, text] : trees_ ? trees_->take_notes() : notes_.take()) {
    warnings.push_back(fmt::format("{}:{}: note: {}", file_.name(), line, text));
  }
  return warnings;
}

std::optional<Record> RecordFile::next_tree() {
  std::optional<sgf::Tree> tree = trees_->next();
  if (!tree) return std::nullopt;
  game_line_ = (*tree)[kRoot].line;
  return is_ggf(*tree) ? from_ggf(*tree) : Record(*std::move(tree));
}

std::optional<Record> RecordFile::next_wthor_game() {
  const std::string bytes = next_bytes(Wthor::kGameBytes);
  if (bytes.size() < Wthor::kGameBytes) {
    if (game_number_ > wthor_->game_count()) return std::nullopt;
    ended_ = true;
    throw sgf::LineError(0, fmt::format("the file is cut short: it should have {} games", wthor_->game_count()));
  }
  try {
    return wthor_->decode(bytes);
  } catch (const InputError& error) {
    throw sgf::LineError(0, error.what());
  }
}

std::optional<Record> RecordFile::next_transcript() {
  Game game;
  Record record;
  std::size_t lines_in_a_row = 0;  // With moves of this game.
  while (const Line* line = peek_line()) {
    const std::string text = guess_to_utf8(line->text);
    const bool too_long = line->too_long;
    const bool is_text =
        !too_long && is_transcript_title(text) && !sgf::Reader::has_tree(text.substr(0, text.find('#')));
    if (!is_text && !game.plies().empty() && (too_long || !continues_game(text, game, lines_in_a_row > 1))) break;
    lines_.pop_front();
    ++lines_used_;
    lines_in_a_row = is_text ? 0 : lines_in_a_row + 1;
    if (game.plies().empty()) game_line_ = lines_used_;
    try {
      if (too_long) throw InputError(std::string(kLineTooLong));
      if (!is_text) add_line(text, game, record);
    } catch (const InputError& error) {
      throw sgf::LineError(lines_used_, error.what());
    }
    if (is_text && !trim(text).empty()) notes_.leave_out(lines_used_, text);
  }
  return game.plies().empty() ? std::nullopt : std::optional(std::move(record));
}

// A line that is legal both ways goes on with a game that already has several lines. Otherwise the file is a list.
bool RecordFile::continues_game(std::string_view line, const Game& game, bool is_wrapped) {
  const Sequel sequel = transcript_sequel(line, game);
  if (sequel != Sequel::kEither) return sequel == Sequel::kSameGame;
  if (!is_wrapped && !std::exchange(has_noted_doubt_, true)) {
    notes_.add(lines_used_ + 1, "lines like this one are read as new games, though they could continue the game above");
  }
  return is_wrapped;
}

std::string_view RecordFile::read_more() { return std::exchange(head_is_used_, true) ? file_.read_text() : head_; }

const Line* RecordFile::peek_line() {
  while (lines_.empty() && !lines_ended_) {
    const std::string_view bytes = read_more();
    lines_ended_ = bytes.empty();
    for (Line& line : lines_ended_ ? splitter_.finish() : splitter_.feed(bytes)) lines_.push_back(std::move(line));
  }
  return lines_.empty() ? nullptr : &lines_.front();
}

// Fewer at the end of the file.
std::string RecordFile::next_bytes(std::size_t count) {
  std::string bytes;
  while (bytes.size() < count) {
    if (unread_.empty()) unread_ = read_more();
    if (unread_.empty()) break;
    const std::string_view part = unread_.substr(0, count - bytes.size());
    bytes += part;
    unread_.remove_prefix(part.size());
  }
  return bytes;
}

}  // namespace sanban::othello::inline SANBAN_ISA
