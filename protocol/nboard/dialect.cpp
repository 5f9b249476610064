#include "protocol/nboard/dialect.h"

#include <utility>

#include "common/text/line_splitter.h"
#include "common/text/words.h"

namespace sanban::nboard {
namespace {

using protocol::Request;

bool is_bare_move(std::string_view word) {
  const std::string move = to_lower(word.substr(0, word.find('/')));
  return move == "pa" || (move.size() == 2 && move[0] >= 'a' && move[0] <= 'h' && move[1] >= '1' && move[1] <= '8');
}

}  // namespace

std::optional<Request> Dialect::parse(std::string_view line) const {
  std::optional<Request> request = protocol::Dialect::parse(line);
  if (!request) return request;
  if (is_bare_move(request->name)) return Request{.name = "move", .arguments = std::string(trim(line))};
  if (!equals_ignoring_case(request->name, "set")) return request;
  request = protocol::Dialect::parse(request->arguments);
  if (request) request->name.insert(0, "set ");
  return request;
}

std::string Dialect::frame_error(const Request& /*request*/, std::string_view cause) {
  return cause.empty() ? "" : fmt::format("status error: {}\n", cause);
}

std::string Dialect::unknown_command(const Request& /*request*/) const { return {}; }

bool opens_session(protocol::Streams& streams) {
  LineSplitter splitter;
  std::string seen;
  std::optional<Request> first;
  bool ended = false;
  while (!first && !ended && seen.size() <= kMaxLineBytes) {
    const std::string_view bytes = streams.read();
    ended = bytes.empty();
    seen += bytes;
    for (const Line& line : ended ? splitter.finish() : splitter.feed(bytes)) {
      if (!first) first = protocol::Dialect().parse(line.text);
    }
  }
  streams.read = [read = std::move(streams.read), seen = std::move(seen), ended, replayed = false]() mutable {
    if (!std::exchange(replayed, true)) return std::string_view(seen);
    return ended ? std::string_view() : read();
  };
  return first && equals_ignoring_case(first->name, "nboard");
}

}  // namespace sanban::nboard
