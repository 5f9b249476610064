#pragma once

#include "protocol/session/command.h"

namespace sanban::usi {

// A command of its own, because a perft runs in order and takes no signals.
inline constexpr std::string_view kPerftCommand = "go perft";

class Dialect : public protocol::Dialect {
 public:
  std::optional<protocol::Request> parse(std::string_view line) const override;
  // In ASCII, since hosts differ on the encoding of anything else, such as a path.
  std::string frame_error(const protocol::Request& request, std::string_view cause) override;
};

}  // namespace sanban::usi
