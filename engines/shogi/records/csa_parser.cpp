// The Computer Shogi Association's record format, versions 2 and 3.

#include "common/text/words.h"
#include "engines/shogi/records/csa_notation.h"
#include "engines/shogi/records/game_parser.h"
#include "engines/shogi/records/scanning.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

enum class Statement : std::uint8_t {
  kMove,
  kTime,
  kEnding,
  kComment,
  kVersion,
  kName,
  kHeader,
  kPieces,
  kTurn,
  kSeparator,
  kUnknown,
};

constexpr bool is_sign(char c) { return c == '+' || c == '-'; }
constexpr Side side_of(char sign) { return sign == '+' ? kBlack : kWhite; }

// More than the first letter counts, so that a title such as "Tokyo, May" is not taken for a time.
Statement statement_of(std::string_view text) {
  using enum Statement;
  const auto at = [text](std::size_t i) { return i < text.size() ? ascii_upper(text[i]) : '\0'; };
  const auto ends_at = [text](std::size_t i) { return trim(text.substr(i)).empty() || text[i] == ','; };
  switch (at(0)) {
    case '+':
    case '-':
      return is_ascii_digit(at(1)) ? kMove : ends_at(1) ? kTurn : kUnknown;
    case 'T':
      return is_ascii_digit(at(1)) ? kTime : kUnknown;
    case '%':
      return kEnding;
    case '\'':
      return kComment;
    case 'V':
      return is_ascii_digit(at(1)) ? kVersion : kUnknown;
    case 'N':
      return is_sign(at(1)) ? kName : kUnknown;
    case '$':
      return contains(text, ":") ? kHeader : kUnknown;
    case 'P':
      if (at(1) == 'I') return ends_at(2) || is_ascii_digit(at(2)) ? kPieces : kUnknown;
      return is_sign(at(1)) || is_ascii_digit(at(1)) ? kPieces : kUnknown;
    case '/':
      return ends_at(1) ? kSeparator : kUnknown;
    default:
      return kUnknown;
  }
}

std::string unescape_note(std::string_view text) {
  std::string note;
  while (!text.empty()) {
    if (take(text, "\\n")) {
      note += '\n';
    } else {
      note += text[0];
      if (!take(text, "\\\\")) text.remove_prefix(1);
    }
  }
  return note;
}

// The lines that start with P.
class CsaSetup {
 public:
  void read(std::string_view text) {
    is_given_ = true;
    if (is_sign(text[1])) return add_pieces(side_of(text[1]), text.substr(2));
    if (is_ascii_digit(text[1])) return read_rank(text);
    for (const Square square : Board::cells()) setup_.board[square] = usual_start().at(square);
    remove_pieces(text.substr(2));
  }

  Position position(Side mover) {
    if (!is_given_) read("PI");
    if (ranks_read_ != 0 && ranks_read_ != kAllRanks) {
      throw InputError("the board lacks the line P{}", std::countr_one(ranks_read_) + 1);
    }
    if (takes_the_rest_) give_spare_pieces(setup_, *takes_the_rest_);
    setup_.mover = mover;
    return Position(setup_);
  }

 private:
  static constexpr unsigned kAllRanks = (1U << Board::kHeight) - 1;

  // Blanks are not counted, since editors and web pages trim and merge them.
  void read_rank(std::string_view line) {
    const int row = line[1] - '1';
    std::string_view rest = line.substr(2);
    int column = 0;
    for (; row >= 0 && column < Board::kWidth; ++column) {
      take_blanks(rest);
      if (take(rest, "*")) continue;
      const PieceType type = !rest.empty() && is_sign(rest[0]) ? parse_csa_piece(rest.substr(1)) : kNone;
      if (type == kNone) break;
      setup_.board[Square(column, row)] = Piece(side_of(rest[0]), type);
      rest.remove_prefix(3);
    }
    if (column < Board::kWidth || !rest.empty()) throw InputError("{} is not a rank of nine squares", excerpt(line));
    if ((ranks_read_ >> row & 1) != 0) throw InputError("the board has the line P{} twice", row + 1);
    ranks_read_ |= 1U << row;
  }

  void remove_pieces(std::string_view list) {
    for (; !list.empty(); list.remove_prefix(4)) {
      const std::optional<Square> square = parse_square_digits(list);
      if (!square || !setup_.board[*square] || setup_.board[*square].type() != parse_csa_piece(list.substr(2))) {
        throw InputError("PI cannot remove {}, which is not in the start position", excerpt(list.substr(0, 4)));
      }
      setup_.board[*square] = Piece();
    }
  }

  void add_pieces(Side side, std::string_view list) {
    for (; !list.empty(); list.remove_prefix(4)) {
      const std::string_view item = list.substr(0, 4);
      const std::optional<Square> square = parse_square_digits(item);
      const PieceType type = item.size() == 4 ? parse_csa_piece(item.substr(2)) : kNone;
      if (equals_ignoring_case(item, "00AL")) {
        takes_the_rest_ = side;
      } else if (square && type != kNone) {
        setup_.board[*square] = Piece(side, type);
      } else if (item.starts_with("00") && type != kNone && type < kKing) {
        ++setup_.hands[side][type];
      } else {
        throw InputError("{} is not a piece such as 00FU or 51OU", excerpt(item));
      }
    }
  }

  Setup setup_;
  unsigned ranks_read_ = 0;
  std::optional<Side> takes_the_rest_;
  bool is_given_ = false;
};

class CsaParser final : public GameParser {
 public:
  explicit CsaParser(RecordBuilder& builder) : builder_(builder) {}

  // Files that were simply joined have no separator, so the head of a game ends the one before it too.
  Boundary boundary(std::string_view line) override {
    using enum Statement;
    statement_ = statement_of(line);
    if (statement_ == kMove || statement_ == kTurn || statement_ == kEnding) is_past_head_ = true;
    if (statement_ == kSeparator) return Boundary::kAfterLine;
    if (statement_ == kMove || statement_ == kTime || !is_past_head_) return Boundary::kNone;
    const bool is_head = statement_ == kVersion || statement_ == kName || statement_ == kPieces ||
                         (statement_ == kHeader && take_any(line, {"$EVENT:", "$SITE:", "$START_TIME:"})) ||
                         (statement_ == kComment && is_csa_encoding_remark(line.substr(1)));
    return is_head ? Boundary::kBeforeLine : Boundary::kNone;
  }

  void read(std::string_view line) override {
    using enum Statement;
    // Nearly every line is one move or one time.
    if (statement_ == kMove && line.size() == 7 && has_started_) return read_move(line);
    if (statement_ == kTime && line.size() <= 3 && is_ascii_digit(line.back())) return read_time(line);
    read_statements(line);
  }

  bool finish() override {
    if (has_game_ && !has_started_) throw InputError("the record ends before the line with the side to move");
    return has_game_;
  }

 private:
  // Commas join statements, but those that hold free text run to the end of the line.
  [[gnu::noinline]] void read_statements(std::string_view line) {
    using enum Statement;
    for (Statement statement = statement_;; statement = statement_of(line)) {
      if (statement == kComment) return read_comment(line.substr(1));
      if (statement == kUnknown) return read_unknown(line);
      has_game_ = has_game_ || statement != kSeparator;
      if (statement == kName || statement == kHeader) return read_header(statement, line);
      std::string_view text = line.substr(0, std::ranges::find(line, ',') - line.begin());
      line.remove_prefix(text.size());
      if (text.back() <= ' ' || text.back() > '~') text = trim(text);
      read_statement(statement, text);
      if (!take(line, ",")) return;
      take_blanks(line);
      if (line.empty()) return;
    }
  }

  void read_move(std::string_view text) {
    builder_.play(text, [&] { return parse_csa_move(builder_.position(), text); });
  }

  void read_statement(Statement statement, std::string_view text) {
    switch (statement) {
      case Statement::kMove:
        start(side_of(text[0]));
        return read_move(text);
      case Statement::kTime:
        return read_time(text);
      case Statement::kEnding:
        return read_ending(to_upper(text));
      case Statement::kPieces:
        if (has_started_) throw InputError("{} comes after the side to move", excerpt(text));
        return setup_.read(text);
      case Statement::kTurn:
        if (has_started_) throw InputError("{} is not a move", excerpt(text));
        return start(side_of(text[0]));
      default:
        return;
    }
  }

  void start(Side mover) {
    if (!std::exchange(has_started_, true)) builder_.set_start(setup_.position(mover));
  }

  void read_header(Statement statement, std::string_view line) {
    Record& record = builder_.record();
    if (statement == Statement::kName) {
      record.names[side_of(line[1])] = trim(line.substr(2));
      return;
    }
    const std::size_t colon = line.find(':');
    const std::string_view key = trim(line.substr(1, colon - 1));
    const std::string_view value = trim(line.substr(colon + 1));
    record.headers.push_back({std::string(key), key == "NOTE" ? unescape_note(value) : std::string(value)});
  }

  void read_time(std::string_view text) {
    std::string_view rest = text.substr(1);
    const std::optional<std::int64_t> time = take_seconds(rest);
    if (!time || !rest.empty()) throw InputError("{} is not a time such as T12 or T1.5", excerpt(text));
    if (builder_.record().size() == 1) throw InputError("the time {} follows no move", excerpt(text));
    std::optional<std::chrono::milliseconds>& spent = builder_.node().time;
    spent = spent.value_or(std::chrono::milliseconds()) + std::chrono::milliseconds(*time);
  }

  Ending ending_of(const std::string& word) const {
    const Position& position = builder_.position();
    const auto* usual = std::ranges::find(kCsaEndings, word, &CsaEnding::word);
    if (usual != kCsaEndings.end()) return usual_ending(usual->cause, position.mover());
    if (word == "%+ILLEGAL_ACTION") return {EndCause::kIllegalAction, kWhite};
    if (word == "%-ILLEGAL_ACTION") return {EndCause::kIllegalAction, kBlack};
    if (word != "%OUTE_SENNICHITE") throw InputError("{} is not an ending such as %TORYO", excerpt(word));
    return {EndCause::kPerpetualCheck, position.in_check() ? position.mover() : opponent(position.mover())};
  }

  void read_ending(const std::string& word) {
    start(kBlack);
    if (!builder_.end(ending_of(word))) builder_.add_comment(word, Comment::Kind::kRemark);
  }

  void read_comment(std::string_view text) {
    if (take(text, "*")) return builder_.add_comment(text, Comment::Kind::kText);
    if (is_csa_encoding_remark(text)) return;
    if (has_started_ && text.starts_with("summary:")) read_summary(text);
    builder_.add_comment(text, Comment::Kind::kRemark);
  }

  // On floodgate, "summary:time up:A win:B lose" may be the only word of a forfeit, or overrule a false declaration.
  void read_summary(std::string_view text) {
    const bool is_foul = contains(text, ":illegal ") || contains(text, ":uchifuzume:") || contains(text, ":oute_");
    if (!is_foul && !contains(text, ":time up:")) return;
    const BySide<std::string>& names = builder_.record().names;
    for (const Side side : kSides) {
      if (names[kBlack] == names[kWhite] || !contains(text, ':' + names[side] + " win")) continue;
      const Ending ending{is_foul ? EndCause::kIllegalAction : EndCause::kTime, side};
      if (!builder_.end(ending) && builder_.node().ending->winner != side) builder_.node().ending = ending;
    }
  }

  // A title or a footer is kept. Among the moves, such a line may be a damaged move.
  void read_unknown(std::string_view line) {
    const bool is_among_moves = has_started_ && !builder_.node().ending;
    if (is_among_moves || is_kif_line(line) || is_usi_line(line)) throw InputError("{} is not CSA", excerpt(line));
    builder_.add_comment(line, Comment::Kind::kRemark);
  }

  RecordBuilder& builder_;
  CsaSetup setup_;
  Statement statement_ = Statement::kUnknown;  // The first of the latest line.
  bool is_past_head_ = false;
  bool has_game_ = false;
  bool has_started_ = false;
};

}  // namespace

bool is_csa_line(std::string_view line) {
  using enum Statement;
  const Statement statement = statement_of(line);
  return statement == kName || statement == kPieces || (statement == kVersion && trim(line).size() <= 4) ||
         (statement == kMove && line.size() >= 7 && parse_csa_piece(line.substr(5)) != kNone);
}

std::unique_ptr<GameParser> make_csa_parser(RecordBuilder& builder) { return std::make_unique<CsaParser>(builder); }

}  // namespace sanban::shogi::inline SANBAN_ISA
