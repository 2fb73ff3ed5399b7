#pragma once

#include <memory>
#include <string>

namespace flambdascope::cli {

// While it lives, and once a second has passed, a terminal's last line says what is being done and for how
// long. Nothing may be printed meanwhile, except after `finish`.
class Progress {
 public:
  explicit Progress(std::string activity);
  Progress(const Progress&) = delete;
  auto operator=(const Progress&) -> Progress& = delete;
  ~Progress();

  // Rubs the line out for good.
  void finish();

 private:
  class Ticker;
  std::unique_ptr<Ticker> ticker_;
};

}  // namespace flambdascope::cli
