#include "engines/puyo/eval/promise.h"

#include <cstring>

#include "common/learn/container.h"
#include "common/learn/weights.h"

namespace sanban::embedded {
std::string_view puyo_weights();
}

namespace sanban::puyo::inline SANBAN_ISA {
namespace {

constexpr std::string_view kKind = "puyo-promise-1";

Promise from_bytes(std::string_view bytes) {
  Promise promise;
  std::memcpy(&promise, bytes.data(), sizeof promise);
  return promise;
}

}  // namespace

[[gnu::flatten]] int Promise::of(const Field& field, int phase) const {
  int sum = 0;
  traits::for_each(field, [&sum, &own = weights[phase]](int trait, int count) { sum += own[trait] * count; });
  return sum;
}

const Promise& Promise::built_in() {
  static const Promise kBuiltIn = from_bytes(learn::embedded_weights(embedded::puyo_weights(), kKind, sizeof(Promise)));
  return kBuiltIn;
}

Promise Promise::read(const std::string& path) { return from_bytes(learn::read_weights(path, kKind, sizeof(Promise))); }

void Promise::write(const std::string& path) const {
  learn::write_weights(path, kKind, learn::bytes_of(std::span(this, 1)));
}

}  // namespace sanban::puyo::inline SANBAN_ISA
