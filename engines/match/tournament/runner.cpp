#include "engines/match/tournament/runner.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <exception>
#include <set>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fmt/core.h>

#include "engines/match/tournament/court.h"
#include "engines/match/tournament/folder.h"

namespace sanban::match {
namespace {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;

constexpr Milliseconds kPublishInterval{1000};
// Rewriting the results of a huge tournament may take at most a tenth of a core.
constexpr int kRestPerPublishTime = 10;

// Each court has a thread, so that writing one game's record never runs on another's clock. This thread takes the
// signals, publishes the results and tells the observer.
class Runner {
 public:
  Runner(const Settings& settings, const Observer& observer)
      : settings_(settings), observer_(observer), schedule_(settings.plan), folder_(settings.folder, settings.plan) {}

  RunResult run() {
    if (settings_.log) make_folder(settings_.folder + "/logs");
    signals_.async_wait([this](boost::system::error_code error, int) {
      if (!error) stop_.request_stop();
    });
    publish_regularly();
    std::vector<std::jthread> courts;
    try {
      busy_courts_ = std::clamp(schedule_.games_in_shard() - games_published_, 1, settings_.concurrency);
      for (int court = busy_courts_; court > 0; --court) courts.emplace_back([this] { run_court(); });
      loop_.run();
    } catch (...) {
      stop_.request_stop();
      throw;
    }
    folder_.publish();
    if (failure_) std::rethrow_exception(failure_);
    return {folder_.standings(), stop_.stop_requested()};
  }

 private:
  void run_court() {
    std::exception_ptr failure;
    try {
      Court court(settings_, stop_.get_token(), [this](const std::string& warning) { warn(warning); });
      while (const std::optional<Fixture> fixture = next_fixture()) {
        const GameResult result = court.play(*fixture);
        folder_.add(result);
        if (is_forfeit(result.outcome.reason)) report_forfeit(*fixture, result.outcome);
      }
    } catch (const Interrupted&) {
      failure = nullptr;  // The game is played again when the tournament resumes.
    } catch (...) {
      failure = std::current_exception();
      stop_.request_stop();
    }
    asio::post(loop_, [this, failure] {
      if (!failure_) failure_ = failure;
      if (--busy_courts_ == 0) loop_.stop();
    });
  }

  std::optional<Fixture> next_fixture() {
    while (!stop_.stop_requested() && !folder_.is_decided()) {
      const int number = ++last_number_;
      if (number > schedule_.game_count()) break;
      if (schedule_.is_in_shard(number) && !folder_.has(number)) return schedule_.fixture(number);
    }
    return std::nullopt;
  }

  void warn(const std::string& warning) {
    asio::post(loop_, [this, warning] {
      if (warnings_given_.insert(warning).second) observer_.on_notice("warning: " + warning);
    });
  }

  void report_forfeit(const Fixture& fixture, const Outcome& outcome) {
    const std::string& loser = settings_.engines[fixture.engines[opponent(*outcome.winner)]].name;
    asio::post(loop_, [this, notice = fmt::format("game {}: {} loses by {}", fixture.number, loser, outcome.text())] {
      observer_.on_notice(notice);
    });
  }

  void publish_regularly() {
    const Clock::time_point start = Clock::now();
    const Standings standings = folder_.standings();
    if (std::exchange(games_published_, standings.games_played()) != standings.games_played()) folder_.publish();
    observer_.on_progress(standings);
    timer_.expires_after(std::max<Clock::duration>(kPublishInterval, kRestPerPublishTime * (Clock::now() - start)));
    timer_.async_wait([this](boost::system::error_code) { publish_regularly(); });
  }

  const Settings& settings_;
  const Observer& observer_;
  asio::io_context loop_;
  asio::signal_set signals_{loop_, SIGINT, SIGTERM};
  asio::steady_timer timer_{loop_};

  // Shared with the courts.
  const Schedule schedule_;
  Folder folder_;
  std::stop_source stop_;
  std::atomic<int> last_number_ = 0;

  int busy_courts_ = 0;
  int games_published_ = -1;
  std::exception_ptr failure_;
  std::set<std::string> warnings_given_;
};

}  // namespace

RunResult run_tournament(const Settings& settings, const Observer& observer) {
  // A mistyped path should leave no folder behind that would then refuse the corrected command.
  for (const EngineSettings& engine : settings.engines) transport::find_program(engine.launch);
  return Runner(settings, observer).run();
}

}  // namespace sanban::match
