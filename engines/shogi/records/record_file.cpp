#include "engines/shogi/records/record_file.h"

#include "common/text/words.h"
#include "engines/shogi/records/game_parser.h"
#include "engines/shogi/records/scanning.h"
#include "engines/shogi/records/walk.h"
#include "engines/shogi/rules/notation.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

constexpr std::string_view kRecordTooLong = "the record is longer than the limit of 16 MiB";
constexpr std::string_view kDosEndOfFile = "\x1A";
constexpr std::string_view kIsBook = "this is an opening book in YaneuraOu's format, and no game record";

// "7g7f 3c3d 40 32 1": a move, its answer and its numbers.
bool is_book_entry(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  return words.size() >= 3 && parse_move(words[0]) && (words[2] == "none" || to_number<int>(words[2]));
}

}  // namespace

RecordFile::RecordFile(const std::string& path) : file_(path) {}
RecordFile::~RecordFile() = default;

std::optional<Record> RecordFile::next() {
  warnings_.clear();
  if (make_parser_ == nullptr && !ended_) detect_format();
  while (!ended_) {
    if (is_complete_) open_game();
    read_game();
    if (is_refused_) continue;
    try {
      if (parser_->finish()) return builder_->finish();
    } catch (const InputError& error) {
      refuse_game(error.what());
    }
    if (!builder_->record()[kRoot].comments.empty() || !builder_->record().headers.empty()) {
      warnings_.push_back(fmt::format("{}:{}: text that belongs to no game is left out", file_.name(), line_number_));
    }
    --game_number_;
  }
  return std::nullopt;
}

// Reads up to the first line that only one format has, and holds back all of that for the parser.
void RecordFile::detect_format() {
  ended_ = true;
  std::size_t bytes = 0;
  const auto refusal = [&](std::string_view cause) { return InputError("{}: {}", file_.place(), cause); };
  for (;;) {
    std::string_view line;
    try {
      if (!file_.next_view(line)) break;
    } catch (const LineTooLong& error) {
      throw refusal(error.what());
    }
    bytes += line.size() + 1;
    if (bytes > kMaxLineBytes + 1) throw refusal("no shogi record starts within the limit of 1 MiB");
    take_blanks(line);
    if (line.empty()) continue;
    if (held_.empty() && line.starts_with("(;"))
      throw refusal("this is SGF, as for Go or Othello, and no shogi record");
    if (line.starts_with("#YANEURAOU-DB")) throw refusal(kIsBook);
    held_.push_back({std::string(line), file_.line_number()});
    make_parser_ = is_csa_line(line)   ? make_csa_parser
                   : is_usi_line(line) ? make_usi_parser
                   : is_kif_line(line) ? make_kif_parser
                                       : nullptr;
    ended_ = make_parser_ == nullptr;
    if (!ended_) return;
  }
  throw InputError("{}:1: this is no shogi record in CSA, KIF, KI2, USI or SFEN", file_.name());
}

void RecordFile::open_game() {
  builder_ = std::make_unique<RecordBuilder>();
  parser_ = make_parser_(*builder_);
  ++game_number_;
  bytes_ = foul_line_ = 0;
  is_refused_ = is_complete_ = false;
}

// Goes on to the end of the game, also after it was refused.
void RecordFile::read_game() {
  while (!is_complete_) {
    std::string_view line;
    try {
      if (!next_line(line)) {
        is_complete_ = ended_ = true;
        return;
      }
    } catch (const LineTooLong& error) {
      line_number_ = file_.line_number();
      is_complete_ = make_parser_ == make_usi_parser;
      if (is_refused_) continue;
      refuse_game(error.what());
    }
    bytes_ += line.size() + 1;
    if (bytes_ > kMaxRecordBytes && !is_refused_) refuse_game(kRecordTooLong);
    take_blanks(line);
    if (line.empty() || line == kDosEndOfFile) continue;
    const GameParser::Boundary boundary = parser_->boundary(line);
    is_complete_ = boundary != GameParser::Boundary::kNone;
    if (boundary == GameParser::Boundary::kBeforeLine) {
      held_.push_front({std::string(line), line_number_});
    } else if (!is_refused_) {
      read_line(line);
    }
  }
}

inline bool RecordFile::next_line(std::string_view& line) {
  if (held_.empty()) {
    const bool found = file_.next_view(line);
    line_number_ = file_.line_number();
    return found;
  }
  unheld_ = std::move(held_.front().text);
  line_number_ = held_.front().number;
  held_.pop_front();
  line = unheld_;
  return true;
}

inline void RecordFile::read_line(std::string_view line) {
  if (make_parser_ == make_usi_parser && is_book_entry(line.substr(0, 40))) {
    ended_ = true;
    throw InputError("{}: {}", file_.place(), kIsBook);
  }
  try {
    parser_->read(line);
  } catch (const InputError& error) {
    refuse_game(error.what());
  }
  if (builder_->open_foul() && foul_line_ == 0) foul_line_ = line_number_;
  if (!builder_->open_foul() && foul_line_ != 0) {
    warnings_.push_back(place(std::exchange(foul_line_, 0)) +
                        ": the illegal move that lost the game is kept as a comment");
  }
}

// An illegal move comes to light at a later line, but is the first thing that went wrong.
void RecordFile::refuse_game(std::string_view cause) {
  is_refused_ = true;
  const std::optional<std::string>& foul = builder_->open_foul();
  throw BadGame("{}: {}", place(foul && foul_line_ != 0 ? foul_line_ : line_number_), foul ? *foul : cause);
}

std::string RecordFile::place(std::size_t line) const {
  return fmt::format("{}:{}: game {}", file_.name(), line, game_number_);
}

std::vector<GameLine> read_games(const std::string& path) {
  std::vector<GameLine> games;
  RecordFile file(path);
  while (const std::optional<Record> record = file.next()) games.push_back(main_line(*record));
  return games;
}

}  // namespace sanban::shogi::inline SANBAN_ISA
