#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "protocol/session/command.h"
#include "protocol/upi/open_requests.h"

namespace sanban::upi {

// The command that a line starting with '{' runs. Its arguments are the whole line.
inline constexpr std::string_view kJsonCommand = "{";

// upi-gui takes anything on standard output for the answer to `go`, and never empties the pipe of standard error.
// So until a host asks for `info` lines, errors go to a log, and only the first few.
class Dialect : public protocol::Dialect {
 public:
  explicit Dialect(std::function<void(std::string_view line)> log) : log_(std::move(log)) {}

  bool info() const { return info_; }
  void set_info(bool on) { info_ = on; }

  std::optional<protocol::Request> parse(std::string_view line) const override;
  std::string frame_error(const protocol::Request& request, std::string_view cause) override;
  // Answers a request of kJsonCommand.
  std::string answer(const protocol::Request& request, const Answerer& answerer) {
    return requests_.answer(request.id, answerer);
  }

 private:
  mutable OpenRequests requests_;
  std::function<void(std::string_view)> log_;
  int logged_errors_ = 0;
  bool info_ = false;
};

}  // namespace sanban::upi
