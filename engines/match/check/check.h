#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engines/match/settings.h"

namespace sanban::match {

// `problem` is empty where the check passed.
using OnChecked = std::function<void(std::string_view title, const std::optional<std::string>& problem)>;

// Takes an engine through its protocol. It is restarted after each failure, so one fault does not fail every check.
// Throws InputError where it cannot be started.
void check_engine(const EngineSettings& given, const OnChecked& report);

}  // namespace sanban::match
