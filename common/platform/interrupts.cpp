#include "common/platform/interrupts.h"

#include <atomic>
#include <csignal>

namespace sanban {
namespace {

constinit std::atomic<int> interrupts = 0;

void on_signal(int number) {
  interrupts += number == SIGTERM ? 2 : 1;
  std::signal(number, on_signal);  // Windows forgets a handler once it has run.
}

}  // namespace

void count_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, on_signal);
}

int interrupt_count() { return interrupts; }

}  // namespace sanban
