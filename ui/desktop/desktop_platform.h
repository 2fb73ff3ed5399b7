#pragma once

#include <SDL.h>

#include "ui/desktop/service_thread.h"
#include "ui/model/folder_store.h"

namespace flambdascope::ui {

class DesktopPlatform final : public Platform {
 public:
  DesktopPlatform(SDL_Window* window, float scale, bool dark);

  void start_job(std::string request) override { service_.start(std::move(request)); }
  auto take_job_result() -> std::optional<JobResult> override { return service_.take_result(); }
  void cancel_job() override { service_.cancel(); }
  auto save_file(const std::string& name, const std::string& contents) -> std::string override;
  auto has_disk() const -> bool override { return true; }
  auto store() -> Store* override { return &store_; }
  auto page() -> std::string override;
  void set_full_screen(bool wanted) override;
  auto is_full_screen() const -> bool override;
  auto scale() const -> float override { return scale_; }
  auto prefers_dark() const -> bool override { return dark_; }

 private:
  SDL_Window* window_;
  ServiceThread service_;
  FolderStore store_;
  float scale_;
  bool dark_;
};

}  // namespace flambdascope::ui
