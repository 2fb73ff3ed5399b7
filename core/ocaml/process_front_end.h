#pragma once

#include <chrono>
#include <string>

#include "ocaml/front_end.h"

namespace flambdascope {

// The folder lib/flambdascope beside the running executable's bin.
auto installed_library_folder() -> std::string;

// Runs the driver as a child process, with no shell and none of the user's environment.
class ProcessFrontEnd final : public FrontEnd {
 public:
  explicit ProcessFrontEnd(std::string library_folder,
                           std::chrono::milliseconds time_limit = std::chrono::seconds(time_limit_seconds))
      : folder_(std::move(library_folder)), time_limit_(time_limit) {}

 private:
  auto run_driver(std::string_view input) -> DriverRun override;

  std::string folder_;
  std::chrono::milliseconds time_limit_;
};

}  // namespace flambdascope
