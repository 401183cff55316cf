#include "lab/failure.h"

#include <fmt/core.h>

#include "check/check.h"

namespace spar::lab {

std::string Failure::reason() const {
  const std::string message = diagnostics.sorted().front().message;
  return run > 0 ? fmt::format("run {} faults: {}", run, message) : message;
}

void refuse(std::string message, std::string help) {
  Failure failure;
  failure.diagnostics.error(std::string(check::kUsageError), {}, std::move(message), std::move(help));
  throw std::move(failure);
}

}  // namespace spar::lab
