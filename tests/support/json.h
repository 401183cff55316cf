// The JSON that a command prints. Apart from support.h, since the library is slow to compile.
#pragma once

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace spar::testing {

using Json = nlohmann::json;

// Throws unless the command ends with `status`.
inline Json json_of(const std::string& command, int status = 0) {
  const Outcome outcome = shell(command);
  if (outcome.status != status)
    throw std::runtime_error(command + " gave " + std::to_string(outcome.status) + "\n" + outcome.err);
  return Json::parse(outcome.out);
}

inline Json sim(const std::string& arguments) { return json_of("spar sim --json " + arguments); }

}  // namespace spar::testing
