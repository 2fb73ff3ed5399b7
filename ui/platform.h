#pragma once

#include <optional>
#include <string>

namespace flambdascope::ui {

struct JobResult {
  std::string response{};  // What `Service::answer` gave.
  std::string failure{};   // Not empty if the worker died instead: why, in words for the user.
};

// What the app needs from the desktop or the page. The clipboard, and where text input is wanted, go through
// ImGui's own hooks: `PlatformIO`, `io.WantTextInput` and `Platform_SetImeDataFn`.
class Platform {
 public:
  virtual ~Platform() = default;

  // Has a `Service` answer the request off the UI thread, and draws a frame once it has. There is one job at
  // a time: the app takes its result, or cancels it, before it starts another.
  virtual void start_job(std::string request) = 0;
  virtual auto take_job_result() -> std::optional<JobResult> = 0;
  // The job gives no result, and another may start at once.
  virtual void cancel_job() = 0;

  // Gives the user a file of about this name, never in place of another. Says what became of it.
  virtual auto save_file(const std::string& /*name*/, const std::string& /*contents*/) -> std::string {
    return "Files cannot be saved here.";
  }

  virtual void set_full_screen(bool /*wanted*/) {}
  // The user can leave full screen by other means, and a browser can refuse it.
  virtual auto is_full_screen() const -> bool { return false; }

  // ImGui units for each logical pixel. It is 1 where `io.DisplayFramebufferScale` carries the density.
  virtual auto scale() const -> float = 0;
  virtual auto prefers_dark() const -> bool = 0;
};

}  // namespace flambdascope::ui
