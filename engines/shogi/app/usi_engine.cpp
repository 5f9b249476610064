#include "engines/shogi/app/usi_engine.h"

#include <algorithm>
#include <functional>
#include <new>

#include "common/board/perft.h"
#include "common/platform/console.h"
#include "engines/shogi/app/state_json.h"
#include "engines/shogi/eval/evaluate.h"
#include "engines/shogi/rules/notation.h"
#include "engines/shogi/search/search.h"
#include "protocol/cli/program.h"
#include "protocol/session/options.h"
#include "protocol/session/session.h"
#include "protocol/usi/dialect.h"
#include "protocol/usi/messages.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

using protocol::Request;
using protocol::Role;

constexpr int kDefaultHashMegabytes = 16;
constexpr int kMaxHashMegabytes = 1 << 17;
constexpr int kMaxPerftDepth = 32;

class UsiEngine {
 public:
  UsiEngine() {
    options_.add_spin("USI_Hash", kDefaultHashMegabytes, 1, kMaxHashMegabytes,
                      [this](int size) { resize_table(size); });
    // The host decides when to ponder, so this only tells it that we can.
    options_.add_check("USI_Ponder", false, [](bool) {});
    options_.add_spin("NetworkDelay", static_cast<int>(overhead_.count()), 0, 10'000,
                      [this](int delay) { overhead_ = Milliseconds(delay); });
  }

  void serve() {
    const auto own = [this](auto handler) { return std::bind_front(handler, this); };
    const auto reply = [](const char* text) { return [text](const Request&) { return text; }; };
    const protocol::CommandTable commands{
        {"usi", own(&UsiEngine::identify), "name the engine and list its options"},
        {"isready", reply("readyok"), "answer readyok, even during a search", Role::kPing},
        {"setoption", own(&UsiEngine::set_option), "name NAME value VALUE"},
        {"usinewgame", own(&UsiEngine::new_game), "forget earlier searches"},
        {"position", own(&UsiEngine::set_position), "startpos | sfen SFEN, then moves MOVE...", Role::kInOrder,
         own(&UsiEngine::drop_position)},
        {"go", own(&UsiEngine::go), "search, by a clock or by depth, nodes or movetime", Role::kSearch, resign},
        {"stop", stop, "end the latest search", Role::kSignal},
        {"gameover", stop, "end the latest search", Role::kSignal},
        {"ponderhit", hit_ponder, "turn pondering into a timed search", Role::kSignal},
        {usi::kPerftCommand, own(&UsiEngine::count_nodes), "count the move sequences of N plies"},
        {"moves", own(&UsiEngine::list_moves), "list the legal moves"},
        {"d", own(&UsiEngine::draw), "show the board"},
        {"state", own(&UsiEngine::state), "describe the position in JSON; 'state hex' quotes the bitboards"},
        {"eval", own(&UsiEngine::static_score), "show the static score for the side to move"},
        {"help", [&](const Request&) { return protocol::describe_commands(commands); }, "list the commands"},
        {"quit", reply(""), "exit", Role::kQuit},
    };
    usi::Dialect dialect;
    protocol::run_session(commands, dialect);
  }

 private:
  std::string identify(const Request& /*request*/) const {
    return fmt::format("id name Sanban {}\nid author the Sanban developers\n{}usiok", cli::version(),
                       options_.declarations());
  }

  std::string set_option(const Request& request) const {
    options_.set(request.arguments);
    return {};
  }

  void resize_table(int megabytes) {
    if (table_.megabytes() == static_cast<std::size_t>(megabytes)) return;
    try {
      table_ = SearchTable(megabytes);
    } catch (const std::bad_alloc&) {
      throw InputError("cannot allocate {} MB of hash, so it stays at {} MB", megabytes, table_.megabytes());
    }
  }

  std::string new_game(const Request& /*request*/) {
    table_.clear();
    return {};
  }

  std::string set_position(const Request& request) {
    game_ = GameLine::parse(request.arguments);
    return {};
  }

  // Keeping the old position would let a host take a move for it as the answer.
  std::string drop_position(const Request& /*request*/, std::string_view cause) {
    game_.reset();
    position_error_ = cause;
    return {};
  }

  const GameLine& game() const {
    if (!game_) throw InputError(position_error_);
    return *game_;
  }

  std::string go(const Request& request) {
    usi::Go go = usi::parse_go(request.arguments);
    if (go.mate) return "checkmate notimplemented";
    const Position& position = game().position();
    std::vector<Move> root_moves;
    root_moves.reserve(go.search_moves.size());
    for (const std::string& move : go.search_moves) root_moves.push_back(parse_legal_move(position, move));
    if (go.clocks) go.limits.clock = (*go.clocks)[position.mover()];
    go.limits.overhead = overhead_ + request.delay;

    SearchControl control(go.limits, request.signals.get(), position.mover());
    const auto report = [&](const SearchResult& progress) { write_output(info_line(progress, control.elapsed())); };
    const SearchResult result = search(game(), table_, control, report, root_moves);
    control.wait_for_release();
    if (result.line.empty()) return "bestmove resign";
    return "bestmove " + result.line[0].usi() + (result.line.size() > 1 ? " ponder " + result.line[1].usi() : "");
  }

  std::string info_line(const SearchResult& result, Milliseconds time) const {
    usi::Info info{
        .depth = result.depth,
        .selective_depth = std::max(result.selective_depth, result.depth),
        .score = usi::Score{is_mate(result.score) ? plies_to_mate(result.score) : result.score, is_mate(result.score)},
        .nodes = result.nodes,
        .time = time,
        .hash_permille = table_.permille_full()};
    for (const Move move : result.line) info.line.push_back(move.usi());
    return usi::format_info(info) + '\n';
  }

  // A host waits for an answer to every `go`.
  static std::string resign(const Request& /*request*/, std::string_view /*cause*/) { return "bestmove resign"; }

  static std::string stop(const Request& request) {
    request.signals->raise(Signals::kStop);
    return {};
  }

  static std::string hit_ponder(const Request& request) {
    try {
      request.signals->hit_ponder(usi::parse_go(request.arguments).clocks);
    } catch (const InputError&) {
      request.signals->hit_ponder();  // The host's clock is running, however badly it said so.
      throw;
    }
    return {};
  }

  std::string count_nodes(const Request& request) const {
    const int depth = parse_integer(request.arguments, "the perft depth", 0, kMaxPerftDepth);
    const Position& position = game().position();
    if (depth == 0) return "Nodes searched: 1";
    std::uint64_t total = 0;
    for (const Move move : position.legal_moves()) {
      const std::uint64_t nodes = perft(position.after(move), depth - 1);
      write_output(fmt::format("{}: {}\n", move.usi(), nodes));
      total += nodes;
    }
    return fmt::format("Nodes searched: {}", total);
  }

  std::string list_moves(const Request& /*request*/) const {
    std::string text = "moves";
    for (const Move move : game().position().legal_moves()) text += ' ' + move.usi();
    return text;
  }

  std::string draw(const Request& /*request*/) const {
    return fmt::format("{}\nsfen {}", diagram(game().position()), to_sfen(game().position()));
  }

  std::string state(const Request& request) const {
    const bool hex = equals_ignoring_case(request.arguments, "hex");
    if (!hex && !request.arguments.empty())
      throw InputError("state takes only 'hex', not {}", quote(request.arguments));
    return state_json(game().position(), hex ? BitboardForm::kHexString : BitboardForm::kNumber);
  }

  std::string static_score(const Request& /*request*/) const {
    return fmt::format("eval {}", evaluate(game().position()));
  }

  protocol::Options options_;
  Milliseconds overhead_ = Limits().overhead;
  SearchTable table_{kDefaultHashMegabytes};
  std::optional<GameLine> game_{parse_sfen(kStartSfen)};
  std::string position_error_;
};

}  // namespace

void serve_usi() { UsiEngine().serve(); }

}  // namespace sanban::shogi::inline SANBAN_ISA
