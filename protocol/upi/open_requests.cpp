#include "protocol/upi/open_requests.h"

namespace sanban::upi {

std::string OpenRequests::admit(std::string_view text) {
  const auto arrived = std::make_shared<Open>(std::to_string(++tickets_), parse_json_line(text));
  const std::scoped_lock lock(mutex_);
  if (arrived->line.cancels) {
    for (const auto& open : open_) {
      if (open->line.id == *arrived->line.cancels) open->signals.raise(Signals::kStop);
    }
  }
  open_.push_back(arrived);
  return arrived->ticket;
}

std::string OpenRequests::answer(const std::string& ticket, const Answerer& answerer) {
  std::unique_lock lock(mutex_);
  // Earlier ones have been answered, or refused for their length.
  while (open_.front()->ticket != ticket) open_.pop_front();
  const std::shared_ptr<Open> open = open_.front();
  lock.unlock();
  return open->line.cancels ? "" : answer_json(open->line, answerer, open->signals);
}

}  // namespace sanban::upi
