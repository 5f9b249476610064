#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The protocol of puyoai's duel server, from the client's side. Puyos stay the server's digits, 0 to 7.
namespace sanban::puyoai {

inline constexpr char kThirdPairShown = 'W';
inline constexpr char kDecide = 'D';
inline constexpr char kGarbageLanded = 'O';
inline constexpr char kChainStep = 'E';

struct PlayerFrame {
  std::vector<std::uint8_t> field;  // Twelve rows of six, from the top.
  std::vector<std::uint8_t> pairs;  // Axis, child, axis...
  std::string events;
  int waiting_garbage = 0;
  int score = 0;

  bool has(char event) const { return events.find(event) != std::string::npos; }
};

struct Frame {
  int id = 0;  // 1 starts a game.
  PlayerFrame own;
  PlayerFrame other;
};

struct Decision {
  int x;
  int rotation;
};

// Cuts a stream into messages, each of which follows its length in four bytes.
class MessageSplitter {
 public:
  // Throws InputError for a length past the protocol's limit, after which the stream makes no sense.
  std::vector<std::string> feed(std::string_view bytes);

 private:
  std::string unread_;
};

// Throws InputError.
Frame parse_frame(std::string_view message);
// 0 where the message has none.
int id_of(std::string_view message);
// With its length.
std::string format_reply(int id, const std::optional<Decision>& decision);

}  // namespace sanban::puyoai
