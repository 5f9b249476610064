// Kakinoki's formats: KIF, with a numbered line for each move, and KI2, with moves as a newspaper prints them.

#include "common/text/words.h"
#include "engines/shogi/records/game_parser.h"
#include "engines/shogi/records/kif_line.h"
#include "engines/shogi/records/kif_notation.h"
#include "engines/shogi/records/kif_words.h"
#include "engines/shogi/records/scanning.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

using enum KifLine::Kind;

// The keys that records tend to begin with.
bool is_opening_key(std::string_view key) {
  constexpr std::array<std::string_view, 12> kKeys{"開始日時", "対局日", "棋戦",   "表題", "場所",   "戦型",
                                                   "持ち時間", "手合割", "作品名", "作者", "対局ID", "作品番号"};
  return std::ranges::find(kKeys, key) != kKeys.end();
}

bool belongs_to_head(const KifLine& line) {
  constexpr std::array kKinds{kSignature, kName, kHandicap, kHand, kFrame, kRank, kTurn, kMovesPlayed, kColumnTitles};
  return std::ranges::find(kKinds, line.kind) != kKinds.end() || (line.kind == kHeader && is_opening_key(line.key));
}

bool holds_a_move(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    if (take_kif_move(text)) return true;
  }
  return false;
}

// "( 0:12/00:01:30)": this move, and all of the player's so far. Hours and a fraction are allowed in the first too.
std::optional<std::chrono::milliseconds> take_time(std::string_view& text) {
  std::string_view rest = text;
  if (!take(rest, "(")) return std::nullopt;
  std::int64_t milliseconds = 0;
  for (int field = 0; field == 0 || (field < 3 && take(rest, ":")); ++field) {
    take_blanks(rest);
    const std::optional<std::int64_t> part = take_seconds(rest);
    if (!part) return std::nullopt;
    milliseconds = milliseconds * 60 + *part;
  }
  const std::size_t end = rest.find_first_not_of("0123456789:./ \t");
  if (end == std::string_view::npos || rest[end] != ')') return std::nullopt;
  text = rest.substr(end + 1);
  return std::chrono::milliseconds(milliseconds);
}

// The handicap, or the diagram that overrides it.
class KifSetup {
 public:
  void read(const KifLine& line) {
    if (line.kind == kHandicap) handicap_ = handicap_position(line.text);
    if (line.kind == kHand) read_hand(line.side, line.text);
    if (line.kind == kRank) read_rank(line.text);
    if (line.kind == kTurn) mover_ = line.side;
    if (line.kind == kMovesPlayed) setup_.move_number = static_cast<int>(line.number) + 1;
  }

  bool has_diagram() const { return rows_ > 0; }

  // The first move may show whose turn it is, and its number.
  Position position(std::optional<Side> first_mover, std::int64_t first_number) {
    if (has_diagram() && rows_ < Board::kHeight) throw InputError("the diagram has {} ranks, not 9", rows_);
    const Position& named = handicap_ ? *handicap_ : usual_start();
    if (has_diagram()) {
      setup_.mover = mover_.value_or(first_mover.value_or(named.mover()));
      if (first_number > 1) setup_.move_number = static_cast<int>(first_number);
    } else {
      for (const Square square : Board::cells()) setup_.board[square] = named.at(square);
      setup_.mover = mover_.value_or(named.mover());
    }
    if (takes_the_rest_) give_spare_pieces(setup_, *takes_the_rest_);
    return Position(setup_);
  }

 private:
  void read_hand(Side side, std::string_view text) {
    for (std::string_view rest = text; !rest.empty() && rest != "なし"; take_blanks(rest)) {
      if (take_any(rest, {"残り全部", "残り駒全部", "残り"})) {
        takes_the_rest_ = side;
        continue;
      }
      const PieceType type = take_kif_piece(rest);
      if (type == kNone || type >= kKing) throw InputError("{} is not a hand such as '飛　歩十二'", excerpt(text));
      const int tens = take(rest, "十") ? 10 : 0;
      const std::optional<std::int64_t> number = take_number(rest);
      const auto count = number ? std::min<std::int64_t>(*number, 99) : take_kif_digit(rest).value_or(tens > 0 ? 0 : 1);
      setup_.hands[side][type] += tens + static_cast<int>(count);
    }
  }

  void read_rank(std::string_view text) {
    if (rows_ == Board::kHeight) throw InputError("the diagram has more than 9 ranks");
    std::string_view rest = text;
    int column = 0;
    for (; column < Board::kWidth; ++column) {
      take_blanks(rest);
      if (take_any(rest, {"・", "･", "·"})) continue;
      const Side side = take_any(rest, {"v", "V"}) ? kWhite : kBlack;
      take(rest, "^");
      const PieceType type = take_kif_piece(rest);
      if (type == kNone) break;
      setup_.board[Square(column, rows_)] = Piece(side, type);
    }
    take_blanks(rest);
    if (column < Board::kWidth || !rest.starts_with('|'))
      throw InputError("{} is not a rank of nine squares", excerpt(text));
    ++rows_;
  }

  Setup setup_;
  std::optional<Position> handicap_;
  std::optional<Side> mover_;
  std::optional<Side> takes_the_rest_;
  int rows_ = 0;
};

class KifParser final : public GameParser {
 public:
  explicit KifParser(RecordBuilder& builder) : builder_(builder) {}

  // The format has no separator, so the head of a game ends the one before it.
  Boundary boundary(std::string_view text) override {
    const bool follows_variation = line_.kind == kVariation;
    line_ = classify_kif_line(text);
    if (line_.kind == kColumnTitles && follows_variation) return Boundary::kNone;
    if (is_past_head_ && belongs_to_head(line_)) return Boundary::kBeforeLine;
    is_past_head_ = is_past_head_ || line_.kind == kColumnTitles || line_.kind == kNumberedMove || line_.kind == kMoves;
    return Boundary::kNone;
  }

  void read(std::string_view /*text*/) override {
    has_game_ = has_game_ || is_past_head_ || belongs_to_head(line_);
    switch (line_.kind) {
      case kRemark:
        return builder_.add_comment(line_.text, Comment::Kind::kRemark);
      case kComment:
        return builder_.add_comment(line_.text, Comment::Kind::kText);
      case kBookmark:
        return builder_.add_comment(line_.text, Comment::Kind::kBookmark);
      case kName:
        builder_.record().names[line_.side] = line_.text;
        return;
      case kHeader:
        return read_header();
      case kNumberedMove:
        return read_numbered_move();
      case kMoves:
        return read_moves();
      case kVariation:
        return read_variation();
      case kSummary:
        return read_summary(line_.text);
      case kUnknown:
        return read_unknown();
      default:
        if (line_.kind == kMovesPlayed && !line_.text.empty()) builder_.add_comment(line_.text, Comment::Kind::kRemark);
        return setup_.read(line_);
    }
  }

  bool finish() override {
    if (has_game_) start();
    return has_game_;
  }

 private:
  void start(std::optional<Side> first_mover = std::nullopt, std::int64_t first_number = 0) {
    if (std::exchange(has_started_, true)) return;
    if (!setup_.has_diagram() && unknown_handicap_) {
      throw InputError("the handicap {} is unknown, and there is no diagram", excerpt(*unknown_handicap_));
    }
    builder_.set_start(setup_.position(first_mover, first_number));
    first_number_ = first_number == 1 ? 1 : builder_.position().move_number();
  }

  void read_header() {
    if (line_.key == "手合割") unknown_handicap_ = line_.text;
    std::vector<Header>& headers = builder_.record().headers;
    const std::string_view key = header_key_from_kif(line_.key, line_.text);
    if (key == "NOTE" && !headers.empty() && headers.back().key == key) {
      headers.back().value.append("\n").append(line_.text);
    } else {
      headers.push_back({std::string(key), std::string(line_.text)});
    }
  }

  std::int64_t next_number() const { return first_number_ + static_cast<std::int64_t>(builder_.ply()); }

  void play(const WrittenMove& move) {
    builder_.play(move.text, [&] { return resolve(move, builder_.position(), builder_.node().move); });
  }

  void read_numbered_move() {
    std::string_view rest = line_.text;
    const std::optional<WrittenMove> move = take_kif_move(rest);
    start(move ? move->side : std::nullopt, line_.number);
    if (line_.number != next_number() && !builder_.node().ending) {
      throw InputError("move {} is expected here, not move {}", next_number(), line_.number);
    }
    if (move) {
      play(*move);
    } else if (const auto ending = take_kif_ending(rest, builder_.position().mover());
               ending && !builder_.end(*ending)) {
      return builder_.add_comment(line_.text, Comment::Kind::kRemark);
    }
    take_blanks(rest);
    if (const auto time = take_time(rest)) builder_.node().time = time;
    take_blanks(rest);
    take(rest, "+");  // Says that a variation follows.
    if (!rest.empty())
      throw InputError("{} after move {} is not a time such as ( 0:12/00:01:30)", excerpt(rest), line_.number);
  }

  void read_moves() {
    for (std::string_view rest = line_.text; !rest.empty(); take_blanks(rest)) {
      if (rest.starts_with("まで")) return read_summary(rest);
      if (const std::optional<WrittenMove> move = take_kif_move(rest)) {
        start(move->side);
        play(*move);
        continue;
      }
      std::string_view word = rest;
      take_any(rest, {kKifMarks[kBlack], kKifMarks[kWhite]});
      const std::optional<Ending> ending = take_kif_ending(rest, builder_.position().mover());
      if (!ending) throw InputError("{} at move {} is not a move", excerpt(word), next_number());
      builder_.end(*ending);
    }
  }

  void read_variation() {
    start();
    if (line_.number < first_number_ || line_.number > next_number()) {
      throw InputError("a variation must start at a move from {} to {}", first_number_, next_number());
    }
    builder_.start_variation(static_cast<std::size_t>(line_.number - first_number_));
  }

  void read_summary(std::string_view text) {
    start();
    const std::optional<Ending> ending = parse_kif_summary(
        text, builder_.position().mover(), builder_.open_foul() ? std::nullopt : builder_.node().ending);
    if (!ending) return builder_.add_comment(text, Comment::Kind::kRemark);
    if (!builder_.end(*ending)) builder_.node().ending = ending;
  }

  // A title or a footer is kept, unless it may be a damaged move or a game in another format.
  void read_unknown() {
    std::string_view rest = line_.text;
    const bool is_numbered = take_kif_digit(rest).has_value();
    const bool is_marked = take_any(rest, {"▲", "△", "▼", "▽", "☗", "☖"});
    if (is_marked && (has_started_ || holds_a_move(rest))) return read_moves();
    if (is_numbered && is_past_head_ && !builder_.node().ending) {
      throw InputError("{} at move {} is not a move", excerpt(line_.text), next_number());
    }
    if (is_csa_line(line_.text) || is_usi_line(line_.text)) throw InputError("{} is not KIF", excerpt(line_.text));
    builder_.add_comment(line_.text, Comment::Kind::kRemark);
  }

  RecordBuilder& builder_;
  KifLine line_{kUnknown};
  KifSetup setup_;
  std::optional<std::string> unknown_handicap_;
  std::int64_t first_number_ = 1;
  bool is_past_head_ = false;
  bool has_game_ = false;
  bool has_started_ = false;
};

}  // namespace

bool is_kif_line(std::string_view line) {
  const KifLine known = classify_kif_line(line);
  if (known.kind == kFrame || known.kind == kRank) return contains(line, "・");
  return (belongs_to_head(known) && known.kind != kHeader) || known.kind == kNumberedMove || known.kind == kMoves;
}

std::unique_ptr<GameParser> make_kif_parser(RecordBuilder& builder) { return std::make_unique<KifParser>(builder); }

}  // namespace sanban::shogi::inline SANBAN_ISA
