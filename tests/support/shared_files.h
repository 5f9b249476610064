#pragma once

#include <optional>
#include <string>
#include <vector>

// Reference answers and other people's files live outside the project, in the folder that SANBAN_SHARED names.
// Where one is absent these return nothing, and the test should GTEST_SKIP.
namespace sanban::test {

using Row = std::vector<std::string>;

std::optional<std::string> shared_path(const std::string& name);

// The rows of a tab-separated table.
std::vector<Row> shared_table(const std::string& name);

}  // namespace sanban::test
