#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "common/board/side.h"
#include "protocol/session/command.h"

// The Go Text Protocol, version 2, for any game.
namespace sanban::gtp {

class Dialect : public protocol::Dialect {
 public:
  std::optional<protocol::Request> parse(std::string_view line) const override;
  std::string frame_reply(const protocol::Request& request, std::string_view reply) override;
  std::string frame_error(const protocol::Request& request, std::string_view cause) override;
  std::string unknown_command(const protocol::Request& request) const override;
};

// Adds the commands that are the same in every engine. They keep a reference to `commands`.
void add_administrative_commands(protocol::CommandTable& commands, std::string_view name, std::string_view version);

// The request's arguments, which must be one for each of `names`.
std::vector<std::string_view> arguments(const protocol::Request& request,
                                        std::initializer_list<std::string_view> names);

// "b", "black", "w" or "white", in either case. Black is the first side.
Side parse_color(std::string_view word);

}  // namespace sanban::gtp
