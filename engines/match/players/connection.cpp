#include "engines/match/players/connection.h"

#include <algorithm>
#include <utility>

#include "common/text/words.h"

namespace sanban::match {
namespace {

// Hours of ordinary `info` lines, and a moment of a flood.
constexpr std::size_t kMaxAnswerBytes = std::size_t{16} << 20;
// How often a wait looks for an interruption, or for an engine that died while a child of its own holds the pipe.
constexpr Milliseconds kWaitSlice{50};
constexpr Milliseconds kExitWait{200};
// A wait that ends this late means that we were not running, as after Ctrl-Z.
constexpr Milliseconds kStall{250};
// The last line is often only a hint, such as to try --help.
constexpr std::size_t kErrorLinesKept = 2;
constexpr std::size_t kComplaintsKept = 8;

}  // namespace

std::pair<std::string_view, std::string_view> split_first_word(std::string_view line) {
  const std::size_t size = std::min(line.find_first_of(" \t"), line.size());
  return {line.substr(0, size), trim(line.substr(size))};
}

Connection::Connection(const EngineSettings& engine, std::stop_token stop, LineLog log)
    : stop_(std::move(stop)),
      log_(std::move(log)),
      process_(engine.launch, std::bind_front(&Connection::hear_error_line, this)) {}

void Connection::hear_error_line(std::string_view line) {
  if (!trim(line).empty()) last_error_lines_.emplace_back(trim(line));
  if (last_error_lines_.size() > kErrorLinesKept) last_error_lines_.pop_front();
  note_complaint(line, "error: ");
  error_bytes_ += line.size() + 1;
  if (error_bytes_ <= kMaxAnswerBytes) log_('!', line);
}

void Connection::note_complaint(std::string_view line, std::string_view prefix) {
  if (line.starts_with(prefix) && complaints_.size() < kComplaintsKept) {
    complaints_.emplace_back(trim(line.substr(prefix.size())));
  }
}

void Connection::send(std::string_view line) {
  log_('>', line);
  process_.send(std::string(line) + '\n');
}

void Connection::request(std::string_view line, Milliseconds time) {
  request_name_ = split_first_word(line).first;
  allowed_ = time;
  answer_bytes_ = error_bytes_ = 0;
  nonsense_.clear();
  asked_at_ = Clock::now();
  send(line);
}

std::string Connection::read() {
  std::optional<std::string> line = elapsed() <= allowed_ ? next_line(asked_at_ + allowed_) : std::nullopt;
  if (line) return *std::move(line);
  if (!nonsense_.empty())
    throw Fault(Reason::kProtocol, fmt::format("answered '{}' with {}", request_name_, quote(nonsense_)));
  throw Fault(Reason::kTime, fmt::format("did not answer '{}' within {} ms", request_name_, allowed_.count()));
}

std::string Connection::read_until(std::string_view word, const std::function<void(std::string_view)>& on_other_line) {
  for (;;) {
    const std::string line = read();
    const auto [first, rest] = split_first_word(line);
    if (first == word) return std::string(rest);
    if (on_other_line) on_other_line(line);
  }
}

std::optional<std::string> Connection::read_within(Milliseconds time) { return next_line(Clock::now() + time); }

std::optional<std::string> Connection::next_line(Clock::time_point deadline) {
  for (;;) {
    if (stop_.stop_requested()) throw Interrupted();
    const Clock::time_point slice_end = std::min(deadline, Clock::now() + kWaitSlice);
    const std::optional<Line> line = process_.read_line(slice_end);
    if (const Clock::duration late = Clock::now() - slice_end; late > kStall) {
      asked_at_ += late;  // That time is not the engine's.
      deadline += late;
    }
    if (line) {
      log_('<', line->text);
      answer_bytes_ += line->text.size() + 1;
      if (line->too_long) throw Fault(Reason::kProtocol, std::string(kLineTooLong));
      if (answer_bytes_ > kMaxAnswerBytes) {
        throw Fault(Reason::kProtocol, fmt::format("wrote more than 16 MiB without answering '{}'", request_name_));
      }
      note_complaint(line->text, "info string error: ");
      return std::string(trim(line->text));
    }
    if (process_.output_ended() || process_.wait_for_exit(Clock::now())) fail_as_crash();
    if (Clock::now() >= deadline) return std::nullopt;
  }
}

void Connection::fail_as_crash() {
  std::string detail = process_.wait_for_exit(Clock::now() + kExitWait).value_or("closed its output");
  std::string_view link = ", after writing ";
  for (const std::string& line : last_error_lines_)
    detail.append(std::exchange(link, " and ")).append(quote_message(line));
  throw Fault(Reason::kCrash, detail);
}

}  // namespace sanban::match
