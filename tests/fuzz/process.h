#pragma once

#include <functional>
#include <string>
#include <vector>

namespace flambdascope::fuzz {

struct ProcessResult {
  std::string output;   // Its standard output and error.
  std::string failure;  // How it ended, unless that was with status 0.
};

// Does some work in a copy of this process, so that a crash or a hang is only a result. The limit is on
// processor time, which a busy machine does not change.
auto run_isolated(unsigned seconds, const std::function<void()>& work) -> ProcessResult;
auto run_command(unsigned seconds, std::vector<std::string> arguments) -> ProcessResult;

}  // namespace flambdascope::fuzz
