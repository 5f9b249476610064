#include "protocol/upi/scheduler.h"

#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace sanban::upi {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

struct Listener : Scheduler::Client {
  void send(const std::string& line) override { heard.push_back(line); }

  std::vector<std::string> heard;
};

JsonLine request(int id) { return parse_json_line(fmt::format(R"({{"id": {}, "field": "", "pairs": ["RG"]}})", id)); }

// Returns the id.
std::string search_next(Scheduler& scheduler, Scheduler::Duration time) {
  const auto [client, job] = scheduler.start_next().value();
  scheduler.finish(client, job.line.id, time);
  return job.line.id;
}

TEST(Scheduler, SharesTimeAndNotTurns) {
  Scheduler scheduler(1, 32, 1s);
  const auto greedy = std::make_shared<Listener>();
  const auto modest = std::make_shared<Listener>();
  for (int id = 1; id <= 3; ++id) scheduler.receive(greedy, request(id));
  for (int id = 11; id <= 13; ++id) scheduler.receive(modest, request(id));
  EXPECT_EQ(search_next(scheduler, 100ms), "1");
  for (const char* id : {"11", "12", "13", "2", "3"}) EXPECT_EQ(search_next(scheduler, 1ms), id);
  EXPECT_FALSE(scheduler.start_next());
}

TEST(Scheduler, IsBusyForOneClientsLongQueueOrEverybodysLongWait) {
  Scheduler scheduler(1, 2, 5ms);
  const auto greedy = std::make_shared<Listener>();
  for (int id = 1; id <= 3; ++id) scheduler.receive(greedy, request(id));
  EXPECT_THAT(greedy->heard, ElementsAre(R"({"id":3,"error":"busy"})"));
  int turned_away = 0;
  for (int id = 0; id < 10; ++id) {
    const auto client = std::make_shared<Listener>();
    scheduler.receive(client, request(id));
    turned_away += static_cast<int>(client->heard.size());
  }
  EXPECT_EQ(turned_away, 5);
}

TEST(Scheduler, CancelsOnlyAClientsOwnRequests) {
  Scheduler scheduler(1, 32, 1s);
  const auto client = std::make_shared<Listener>();
  for (int id = 1; id <= 2; ++id) scheduler.receive(client, request(id));
  const Scheduler::Job running = scheduler.start_next().value().second;
  scheduler.receive(std::make_shared<Listener>(), parse_json_line(R"({"cancel": 1})"));
  EXPECT_EQ(running.signals->raised(), 0);
  for (const char* line : {R"({"cancel": 1})", R"({"cancel": 2})"}) scheduler.receive(client, parse_json_line(line));
  EXPECT_EQ(running.signals->raised(), Signals::kStop);
  EXPECT_THAT(client->heard, ElementsAre(R"({"id":2,"error":"cancelled"})"));
}

}  // namespace
}  // namespace sanban::upi
