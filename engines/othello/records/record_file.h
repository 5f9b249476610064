#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/platform/files.h"
#include "common/text/line_splitter.h"
#include "engines/othello/records/record.h"
#include "engines/othello/records/wthor.h"
#include "protocol/sgf/reader.h"

namespace sanban::othello::inline SANBAN_ISA {

using sanban::BadGame;

// Streams the games of an SGF, GGF, WTHOR or transcript file. The content tells which it is.
class RecordFile {
 public:
  // "-" is standard input. Throws InputError where the file cannot be read.
  explicit RecordFile(const std::string& path);

  // Empty at the end. After BadGame, the next call goes on with the next game. Any other InputError is final, such as
  // the one for a file without a game.
  std::optional<Record> next();

  // "FILE:LINE: game N" for the latest game, or for one of its lines.
  std::string place(std::size_t line = 0) const;
  // Runs `work` on the latest game, and turns its InputError into a BadGame.
  template <class Work>
  auto naming_the_place(Work work) const {
    try {
      return work();
    } catch (const sgf::LineError& error) {
      throw BadGame("{}: {}", place(error.line()), error.what());
    } catch (const InputError& error) {
      throw BadGame("{}: {}", place(), error.what());
    }
  }
  // What a user should know about the text that the latest `next` has read, each as "FILE:LINE: note: text".
  std::vector<std::string> take_warnings();

 private:
  std::optional<Record> next_tree();
  std::optional<Record> next_wthor_game();
  std::optional<Record> next_transcript();
  bool continues_game(std::string_view line, const Game& game, bool is_wrapped);
  std::string_view read_more();
  const Line* peek_line();
  std::string next_bytes(std::size_t count);

  InputFile file_;
  std::string head_;  // What was read to tell the format.
  bool head_is_used_ = false;

  std::optional<sgf::Reader> trees_;
  std::optional<Wthor> wthor_;
  std::string_view unread_;  // Of a WTHOR file.
  LineSplitter splitter_;    // These six are for transcripts.
  std::deque<Line> lines_;
  std::size_t lines_used_ = 0;
  bool lines_ended_ = false;
  sgf::Notes notes_;
  bool has_noted_doubt_ = false;

  std::size_t game_number_ = 0;
  std::size_t game_line_ = 0;
  bool ended_ = false;
};

}  // namespace sanban::othello::inline SANBAN_ISA
