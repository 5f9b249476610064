#pragma once

#include "protocol/session/command.h"

namespace sanban::usi {

// A command of its own, because a perft runs in order and takes no signals.
inline constexpr std::string_view kPerftCommand = "go perft";

class Dialect : public protocol::Dialect {
 public:
  std::optional<protocol::Request> parse(std::string_view line) const override;
};

}  // namespace sanban::usi
