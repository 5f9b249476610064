#include "protocol/usi/dialect.h"

#include "common/text/words.h"

namespace sanban::usi {

std::optional<protocol::Request> Dialect::parse(std::string_view line) const {
  std::optional<protocol::Request> request = protocol::Dialect::parse(line);
  if (!request || !equals_ignoring_case(request->name, "go")) return request;
  std::optional<protocol::Request> inner = protocol::Dialect::parse(request->arguments);
  if (!inner || !equals_ignoring_case(inner->name, "perft")) return request;
  inner->name = kPerftCommand;
  return inner;
}

std::string Dialect::frame_error(const protocol::Request& request, std::string_view cause) {
  std::string ascii;
  for (const unsigned char byte : cause) ascii += byte < 0x80 ? std::string(1, byte) : fmt::format("\\x{:02X}", byte);
  return protocol::Dialect::frame_error(request, ascii);
}

}  // namespace sanban::usi
