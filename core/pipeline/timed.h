#pragma once

#include <chrono>

namespace flambdascope {

// Adds the time that `work` takes to `milliseconds`.
template <class Work>
auto timed(double& milliseconds, Work work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  milliseconds += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace flambdascope
