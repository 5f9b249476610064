#include "engines/shogi/search/policy.h"

#include "common/learn/weights.h"
#include "engines/shogi/search/lead_features.h"

namespace sanban::embedded {
std::string_view shogi_policy();
}

namespace sanban::shogi {
inline namespace SANBAN_ISA {

Policy built_in_policy() {
  const std::string_view bytes =
      learn::embedded_weights(embedded::shogi_policy(), kPolicyKind, kPolicySize * sizeof(std::int16_t));
  return {reinterpret_cast<const std::int16_t*>(bytes.data()), kPolicySize};
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
