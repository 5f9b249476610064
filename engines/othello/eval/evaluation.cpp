#include "engines/othello/eval/evaluation.h"

#include "common/learn/container.h"
#include "common/learn/weights.h"
#include "engines/othello/eval/first_net.h"
#include "engines/othello/eval/net.h"
#include "engines/othello/per_path.h"

namespace sanban::embedded {
std::string_view othello_weights();
}

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace {

template <class Layout>
std::unique_ptr<Layout> from_bytes(std::string_view bytes) {
  auto net = std::make_unique<Layout>();
  bytes.copy(reinterpret_cast<char*>(net.get()), sizeof(Layout));
  return net;
}

}  // namespace

int evaluate(const Net& net, const Discs& discs) {
  const Squares moves = discs.playable();
  const Discs passed = discs.after_pass();
  const Squares replies = passed.playable();
  if (moves.any()) [[likely]] {
    return forward(net, discs, moves, replies);
  }
  return replies.any() ? -forward(net, passed, replies, moves) : discs.final_score() * kDisc;
}

const Net& built_in_net() {
  static const std::string_view bytes = learn::embedded_weights(embedded::othello_weights(), Net::kKind, sizeof(Net));
  return *reinterpret_cast<const Net*>(bytes.data());
}

std::unique_ptr<Net> read_net(const std::string& path) {
  const learn::Sealed file =
      learn::read_weights(path, {Net::kKind, sizeof(Net)}, {{FirstNet::kKind, sizeof(FirstNet)}});
  return file.kind == FirstNet::kKind ? migrated(*from_bytes<FirstNet>(file.contents)) : from_bytes<Net>(file.contents);
}

void write_net(const std::string& path, const Net& net) {
  learn::write_weights(path, Net::kKind, learn::bytes_of<Net>({&net, 1}));
}

}  // namespace SANBAN_ISA

template <>
Weights read_weights_on<kThisIsa>(const std::string& path) {
  return read_net(path);
}

}  // namespace sanban::othello
