// The subcommands that show and make opening books: book, book-build, book-add and book-merge.

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <boost/json.hpp>

#include "common/platform/cpu.h"
#include "common/platform/files.h"
#include "common/platform/output_file.h"
#include "common/text/plural.h"
#include "engines/cli/batch.h"
#include "engines/cli/learning.h"
#include "engines/cli/paths.h"
#include "engines/othello/app/book_exit.h"
#include "engines/othello/app/book_options.h"
#include "engines/othello/app/commands.h"
#include "engines/othello/app/position_argument.h"
#include "engines/othello/app/position_report.h"
#include "engines/othello/app/selected_games.h"
#include "engines/othello/book/book_file.h"
#include "engines/othello/book/book_searcher.h"
#include "engines/othello/book/drop_out.h"
#include "engines/othello/records/openings.h"
#include "protocol/transport/console.h"

namespace sanban::othello {
namespace {

std::string size_text(const Book& book) { return counted(book.size(), "position"); }

std::string book_text(const Book& book, const Game& game) {
  const std::vector<ScoredLine> lines = book.lines(game.position().discs());
  if (lines.empty()) {
    const std::optional<BookExit> exit = book_exit(book, Record(game));
    return fmt::format("Not among the book's {}\n{}", size_text(book),
                       exit ? book_exit_text(*exit, name_of(exit->side)) + '\n' : "");
  }
  SquareLabels labels;
  std::string table(kMoveTableHead);
  for (const ScoredLine& line : lines) {
    const Move first = line.moves.front();
    const double value = static_cast<double>(line.score) / kDisc;
    labels.emplace_back(first, fmt::format("{:+.1f}", value));
    table += move_table_row(line, fmt::format("{:+.2f}", value), std::to_string(line.depth));
    const Opening* opening = opening_at(game.position().after(first));
    table += opening != nullptr ? fmt::format(" ({})\n", opening->name) : "\n";
  }
  return fmt::format("{}\n{}\nThe book has {}\n", board_text(game, labels), table, size_text(book));
}

std::string book_json(const Book& book, const Game& game) {
  boost::json::array moves;
  for (const ScoredLine& line : book.lines(game.position().discs())) moves.push_back(line_json(line));
  boost::json::object report = position_json(game);
  report["book_positions"] = book.size();
  report["moves"] = std::move(moves);
  return json_line(report);
}

int show_book(const cli::Values& values) {
  const Game game = line_from(values);
  const std::shared_ptr<const Book> book = book_from(values);
  write_output(values.has("json") ? book_json(*book, game) : book_text(*book, game));
  return cli::kExitSuccess;
}

std::string writable_book(const std::string& path) {
  if (path.empty() || path == "-") throw cli::UsageError("the book to write must be a file");
  check_writable(path);
  return path;
}

// The operand BOOK while it grows. It is saved on the way, so that a run that is killed loses little.
class GrowingBook {
 public:
  explicit GrowingBook(const cli::Values& values)
      : last_move_(values.integer("last-move", 1, kMaxBookMoves).value_or(kDefaultLastMove)),
        searcher_(values.integer("depth", 1, kMaxDepth).value_or(kDefaultDepth), settings_from(values, core_count()),
                  values.isa()),
        path_(writable_book(*values.text("BOOK"))),
        start_(book_from(values)) {
    if (path_exists(path_)) {
      book_ = read_book(path_);
    } else if (start_) {
      book_ = *start_;
    }
    first_size_ = book_.size();
  }

  const Book& book() const { return book_; }
  // What a new BOOK starts as, or null.
  const Book* start() const { return start_.get(); }
  int last_move() const { return last_move_; }
  cli::Batch& log() { return log_; }

  // `final_size` is for the progress bar, and 0 where it is unknown.
  void add(std::span<const Discs> keys, std::size_t final_size) {
    searcher_.add(keys, book_, [&](std::size_t done) { log_.show_progress(book_.size() + done, final_size); });
    book_.negamax();
    if (std::chrono::steady_clock::now() >= next_save_) save();
  }

  int finish() {
    const int status = log_.finish_despite_refusals();
    const std::size_t added = book_.size() - first_size_;
    if (added > 0 || (status == cli::kExitSuccess && !path_exists(path_))) save();
    if (path_exists(path_)) write_output(fmt::format("{}: {}, {} new\n", path_, size_text(book_), added));
    return status;
  }

 private:
  static constexpr int kDefaultLastMove = 24;
  static constexpr int kDefaultDepth = 18;
  static constexpr int kMaxDepth = 30;
  static constexpr std::chrono::seconds kSaveInterval{10};

  void save() {
    write_book(path_, book_);
    next_save_ = std::chrono::steady_clock::now() + kSaveInterval;
  }

  int last_move_;
  BookSearcher searcher_;
  std::string path_;
  std::shared_ptr<const Book> start_;
  Book book_;
  std::size_t first_size_ = 0;
  std::chrono::steady_clock::time_point next_save_;
  cli::Batch log_{"-", "positions"};
};

int build_book(const cli::Values& values) {
  Expansion expansion{.root = line_from(values, "from").position().discs(),
                      .size = *values.integer<std::size_t>("positions", 1, kMaxBookPositions)};
  GrowingBook growing(values);
  expansion.last_move = growing.last_move();
  if (expansion.root.is_over()) throw InputError("--from: the game is over");
  if (move_number(expansion.root) > expansion.last_move) {
    throw InputError("--from: this is move {}, but --last-move is {}", move_number(expansion.root),
                     expansion.last_move);
  }
  if (const std::optional<std::string> shard = values.text("shard")) {
    expansion.part = cli::as_usage([&] { return Part::parse(*shard); });
    expansion.shared = growing.start();
    if (expansion.shared == nullptr || !expansion.shared->contains(expansion.root)) {
      throw InputError("--shard needs a book that has the first position. Build a small one, and name it with --book");
    }
  }
  if (growing.book().size() >= expansion.size) growing.log().note("note: for a larger book, raise --positions");
  for (std::vector<Discs> keys; !(keys = next_positions(growing.book(), expansion)).empty();) {
    growing.add(keys, expansion.size);
  }
  if (growing.book().size() < expansion.size) growing.log().note("note: no position is left to add up to --last-move");
  return growing.finish();
}

int add_games(const cli::Values& values) {
  constexpr std::size_t kPositionsAtOnce = 256;
  SelectedGames games(values);
  GrowingBook growing(values);
  std::vector<Discs> missing;
  games.for_each(growing.log(), [&](const SelectedGame& game) {
    for (const NodeId id : game.record.tree().preorder()) {
      const Discs key = book_key(game.record.position(id).discs());
      if (key.is_over() || move_number(key) > growing.last_move() || growing.book().contains(key)) continue;
      if (std::ranges::count(missing, key) == 0) missing.push_back(key);
      if (missing.size() == kPositionsAtOnce) growing.add(std::exchange(missing, {}), 0);
    }
  });
  if (!missing.empty()) growing.add(missing, 0);
  return growing.finish();
}

int merge_books(const cli::Values& values) {
  const std::string path = writable_book(cli::output_from(values));
  Book merged;
  for (const std::string& part : values.words("BOOK...")) merged.merge(read_book(part));
  write_book(path, merged);
  write_output(fmt::format("{}: {}\n", path, size_text(merged)));
  return cli::kExitSuccess;
}

std::vector<cli::Option> with_growth_options(std::vector<cli::Option> own) {
  own.insert(own.end(), {{"depth", "N", "search the best moves N moves ahead (default 18)"},
                         {"last-move", "N", "add positions up to move N of a game (default 24, at most 30)"},
                         {"book", "FILE", "start a new BOOK from this one instead of the built-in one"},
                         {"no-book", "", "start a new BOOK empty"},
                         {"threads", "N", "search N positions at a time (default: all cores)"},
                         {"hash", "MB", "memory for the search results of each thread (default 64)"},
                         cli::kWeightsOption});
  return own;
}

}  // namespace

cli::Subcommand book_command() {
  return {"book",
          {kPositionOperand},
          "Show the opening book's value and line for every move of a position.\n"
          "POSITION is 'start', a transcript, 64 cells (X, O or -) and the side to move, or a record with --move.",
          "sanban-othello book f5d6c3d3c4",
          with_position_options({kBookOption, {"json", "", "print a line of JSON"}}),
          show_book};
}

cli::Subcommand book_build_command() {
  return {"book-build",
          {"BOOK"},
          "Grow an opening book by the engine's own search, along the best moves first.\n"
          "A new BOOK starts as the built-in one. The same command again resumes.",
          "sanban-othello book-build tiger.book --no-book --from f5d6c3d3c4 --positions 1000",
          with_position_options(with_growth_options(
              {{.name = "positions", .value = "N", .help = "stop once the book has N positions", .required = true},
               {"from", "POSITION", "grow the lines that follow this position (default: the start)"},
               {"shard", "I/N", "grow only part I of N of the book that BOOK starts as; book-merge joins the parts"}})),
          build_book};
}

cli::Subcommand book_add_command() {
  return {"book-add",
          {"BOOK", "FILE..."},
          "Add the openings of games to a book, with their variations.\n"
          "The engine scores every move itself. A new BOOK starts as the built-in one. The same command again resumes.",
          "sanban-othello book-add my.book games/ --player Tamenori",
          with_selection_options(with_growth_options({})),
          add_games};
}

cli::Subcommand book_merge_command() {
  return {"book-merge",
          {"BOOK..."},
          "Join opening books. Of two scores for a move, the deeper one stays.",
          "sanban-othello book-merge part-1.book part-2.book -o whole.book",
          {{.name = "output,o",
            .value = "FILE",
            .help = "write the book to FILE, which may be one of them",
            .required = true,
            .may_name_operand = true}},
          merge_books};
}

}  // namespace sanban::othello
