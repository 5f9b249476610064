#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string_view>

#include "protocol/upi/json_request.h"

namespace sanban::upi {

// The JSON requests that have come through a pipe and have no answer yet, so that a `cancel` can overtake them.
class OpenRequests {
 public:
  // Takes a line as it arrives. Returns the ticket of its answer.
  std::string admit(std::string_view text);
  // From any thread, in the order of arrival. A `cancel` gives an empty string.
  std::string answer(const std::string& ticket, const Answerer& answerer);

 private:
  struct Open {
    std::string ticket;
    JsonLine line;
    Signals signals;
  };

  std::mutex mutex_;
  std::deque<std::shared_ptr<Open>> open_;
  std::uint64_t tickets_ = 0;
};

}  // namespace sanban::upi
