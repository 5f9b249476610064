#pragma once

#include <string>

#include <gtest/gtest.h>

#include "common/input_error.h"

namespace sanban::test {

template <class Action>
testing::AssertionResult is_refused(Action action, const std::string& cause) {
  try {
    action();
  } catch (const InputError& error) {
    if (std::string(error.what()).find(cause) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "refused with: " << error.what();
  }
  return testing::AssertionFailure() << "accepted";
}

}  // namespace sanban::test

// Expects `expression` to throw an InputError whose message holds `cause`.
#define EXPECT_REFUSED(expression, cause) EXPECT_TRUE(::sanban::test::is_refused([&] { (void)(expression); }, cause))
