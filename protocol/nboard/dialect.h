#pragma once

#include "protocol/session/command.h"
#include "protocol/session/session.h"

// The protocol of the NBoard Othello GUI, versions 1 and 2.
namespace sanban::nboard {

// `set depth` and its relatives are commands of two words, and version 1's bare `F5` is `move F5`. Unknown lines get no
// answer, and errors go to the GUI's status line.
class Dialect : public protocol::Dialect {
 public:
  std::optional<protocol::Request> parse(std::string_view line) const override;
  std::string frame_error(const protocol::Request& request, std::string_view cause) override;
  std::string unknown_command(const protocol::Request& request) const override;
};

// Waits for the first line that is not blank, and tells whether it is `nboard N`. `streams` will still deliver it.
bool opens_session(protocol::Streams& streams);

}  // namespace sanban::nboard
