#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/text/line_splitter.h"

namespace sanban::transport {

// A server cannot be reached, or no longer.
class ConnectionError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A server that we talk to in lines. No call waits past its deadline. One thread at a time may use it, except for
// `wake`.
class TcpConnection {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  // Only starts to connect. A failure shows in `read_line`.
  TcpConnection(const std::string& host, int port);
  TcpConnection(const TcpConnection&) = delete;
  TcpConnection& operator=(const TcpConnection&) = delete;
  ~TcpConnection();

  // Never blocks. What cannot be sent now is sent during `read_line`.
  void send(std::string_view bytes);

  // Empty at the deadline or after `wake`. Throws ConnectionError once the connection has ended and its lines are read.
  std::optional<Line> read_line(Deadline deadline);
  void wake();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sanban::transport
