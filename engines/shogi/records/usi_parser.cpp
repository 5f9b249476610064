// One game to a line: USI's `position` command, or what is left of it without its keywords.

#include "common/text/words.h"
#include "engines/shogi/records/game_parser.h"
#include "engines/shogi/records/legality.h"
#include "engines/shogi/records/scanning.h"
#include "engines/shogi/rules/notation.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

bool is_board(std::string_view word) { return std::ranges::count(word, '/') >= Board::kHeight - 2; }

bool take_word(Words& words, std::string_view word) {
  if (words.empty() || !equals_ignoring_case(words[0], word)) return false;
  words = words.subspan(1);
  return true;
}

Move parse_usi_move(const Position& position, std::string_view text) {
  const std::optional<Move> move = parse_move(text);
  if (!move) throw InputError("a move is written like 7g7f, 8h2b+ or P*5e");
  if (!is_legal(position, *move)) throw InputError(why_illegal(position, *move));
  return *move;
}

// A title is kept like a remark, unless it looks like a damaged game or one of another format.
bool is_remark(std::string_view line) {
  if (line.starts_with('#')) return true;
  if (is_usi_line(line) || is_csa_line(line) || is_kif_line(line) || line.starts_with("position ")) return false;
  return std::ranges::none_of(split_words(line), [](std::string_view word) {
    return word == "startpos" || std::ranges::count(word, '/') > 3 || parse_move(word);
  });
}

class UsiParser final : public GameParser {
 public:
  explicit UsiParser(RecordBuilder& builder) : builder_(builder) {}

  Boundary boundary(std::string_view line) override { return is_remark(line) ? Boundary::kNone : Boundary::kAfterLine; }

  void read(std::string_view line) override {
    if (is_remark(line))
      return builder_.add_comment(line.substr(line.starts_with('#') ? 1 : 0), Comment::Kind::kRemark);
    if (!is_usi_line(line)) throw InputError("{} is not 'startpos' or an SFEN, with moves if any", excerpt(line));
    has_game_ = true;
    const std::size_t hash = line.find('#');
    if (hash != std::string_view::npos) builder_.add_comment(line.substr(hash + 1), Comment::Kind::kRemark);
    const std::vector<std::string_view> all = split_words(line.substr(0, hash));
    Words words = all;
    read_start(words);
    take_word(words, "moves");
    for (const std::string_view word : words) read_move(word);
  }

  bool finish() override { return has_game_; }

 private:
  void read_start(Words& words) {
    take_word(words, "position");
    if (take_word(words, "startpos")) return;
    if (!take_word(words, "sfen") && (words.empty() || !is_board(words[0]))) return;
    const auto end = std::ranges::find_if(
        words, [](std::string_view word) { return equals_ignoring_case(word, "moves") || parse_move(word); });
    builder_.set_start(parse_sfen(join(Words(words.begin(), end))));
    words = Words(end, words.end());
  }

  void read_move(std::string_view word) {
    const Side mover = builder_.position().mover();
    if (equals_ignoring_case(word, "resign")) {
      builder_.end(usual_ending(EndCause::kResignation, mover));
    } else if (equals_ignoring_case(word, "win")) {
      builder_.end(usual_ending(EndCause::kDeclaration, mover));
    } else {
      builder_.play(word, [&] { return parse_usi_move(builder_.position(), word); });
    }
  }

  RecordBuilder& builder_;
  bool has_game_ = false;
};

}  // namespace

bool is_usi_line(std::string_view line) {
  if (line.starts_with('#') || line.starts_with('*') || line.starts_with('\'')) return false;
  // Enough for the first two words, so that a long game is not split twice.
  const std::vector<std::string_view> words = split_words(line.substr(0, 120));
  if (words.empty()) return false;
  const auto is_start = [](std::string_view word) { return equals_ignoring_case(word, "startpos") || is_board(word); };
  if (is_start(words[0]) || parse_move(words[0])) return true;
  if (words.size() == 1) return false;
  const bool has_keyword = equals_ignoring_case(words[0], "position") || equals_ignoring_case(words[0], "sfen");
  return (has_keyword && (is_start(words[1]) || contains(words[1], "/") || equals_ignoring_case(words[1], "sfen"))) ||
         (equals_ignoring_case(words[0], "moves") && parse_move(words[1]));
}

std::unique_ptr<GameParser> make_usi_parser(RecordBuilder& builder) { return std::make_unique<UsiParser>(builder); }

}  // namespace sanban::shogi::inline SANBAN_ISA
