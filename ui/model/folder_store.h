#pragma once

#include <utility>

#include "ui/platform.h"

namespace flambdascope::ui {

// A file for each key, in a folder that is made when first written to and that only its owner can read.
class FolderStore final : public Store {
 public:
  explicit FolderStore(std::string folder) : folder_(std::move(folder)) {}

  auto keys() -> std::vector<std::string> override;
  auto read(const std::string& key) -> std::optional<std::string> override;
  void write(const std::string& key, const std::string& text) override;
  void erase(const std::string& key) override;

 private:
  auto path_of(const std::string& key) const -> std::string;

  std::string folder_;
};

}  // namespace flambdascope::ui
