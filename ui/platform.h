#pragma once

#include <optional>
#include <string>
#include <vector>

namespace flambdascope::ui {

struct JobResult {
  static constexpr size_t part_bytes = size_t{6} << 20U;  // As much as a frame has time to decode.

  std::string response{};  // What `Service::answer` gave, or the next part of that.
  std::string failure{};   // Not empty if the worker died instead: why, in words for the user.
};

// Texts under keys, which outlast the app. All of the user's windows and tabs share them.
class Store {
 public:
  virtual ~Store() = default;

  virtual auto keys() -> std::vector<std::string> = 0;
  virtual auto read(const std::string& key) -> std::optional<std::string> = 0;
  // Whole or not at all. Throws InputError, which says why not.
  virtual void write(const std::string& key, const std::string& text) = 0;
  virtual void erase(const std::string& key) = 0;
};

// What the app needs from the desktop or the page. The clipboard, and where text input is wanted, go through
// ImGui's own hooks: `PlatformIO`, `io.WantTextInput` and `Platform_SetImeDataFn`.
class Platform {
 public:
  virtual ~Platform() = default;

  // Has a `Service` answer the request off the UI thread, and draws a frame for each part of the result.
  // There is one job at a time: the app takes all of its result, or cancels it, before it starts another.
  virtual void start_job(std::string request) = 0;
  virtual auto take_job_result() -> std::optional<JobResult> = 0;
  // The job gives no result, and another may start at once.
  virtual void cancel_job() = 0;

  // Gives the user a file of about this name, never in place of another. Says what became of it.
  virtual auto save_file(const std::string& /*name*/, const std::string& /*contents*/) -> std::string {
    return "Files cannot be saved here.";
  }

  // With a disk the app browses, saves and watches files itself. Without one it has `choose_files`, whose
  // answer comes to `Keeper::open_files` or `add_files`, and `save_file`.
  virtual auto has_disk() const -> bool { return false; }
  virtual void choose_files(bool /*to_add*/) {}

  virtual auto store() -> Store* { return nullptr; }
  // What is on screen is now this autosave, or if the key is empty none. A reload should come back to it.
  virtual void note_autosave(const std::string& /*key*/) {}
  // The web app's HTML, and its address for links. The first may throw InputError.
  virtual auto page() -> std::string { return {}; }
  virtual auto page_address() -> std::string { return "flambdascope.html"; }

  virtual void set_full_screen(bool /*wanted*/) {}
  // The user can leave full screen by other means, and a browser can refuse it.
  virtual auto is_full_screen() const -> bool { return false; }

  // ImGui units for each logical pixel. It is 1 where `io.DisplayFramebufferScale` carries the density.
  virtual auto scale() const -> float = 0;
  virtual auto prefers_dark() const -> bool = 0;
};

}  // namespace flambdascope::ui
