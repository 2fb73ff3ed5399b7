#pragma once

#include <emscripten/val.h>

#include "ui/platform.h"

namespace flambdascope::ui {

// The `Host` of types.d.ts.
inline auto host() -> emscripten::val { return emscripten::val::module_property("host"); }

class BrowserPlatform final : public Platform, Store {
 public:
  void start_job(std::string request) override;
  auto take_job_result() -> std::optional<JobResult> override;
  void cancel_job() override { host().call<void>("cancelJob"); }

  auto save_file(const std::string& name, const std::string& contents) -> std::string override;
  void choose_files(bool to_add) override { host().call<void>("chooseFiles", to_add); }
  auto store() -> Store* override { return this; }
  void note_autosave(const std::string& key) override { host().call<void>("noteAutosave", key); }
  auto page() -> std::string override { return host().call<std::string>("pageSource"); }
  auto page_address() -> std::string override { return host().call<std::string>("pageAddress"); }

  void set_full_screen(bool wanted) override { host().call<void>("setFullScreen", wanted); }
  auto is_full_screen() const -> bool override { return host().call<bool>("isFullScreen"); }
  auto scale() const -> float override { return 1; }
  auto prefers_dark() const -> bool override { return host().call<bool>("prefersDark"); }

 private:
  auto keys() -> std::vector<std::string> override;
  auto read(const std::string& key) -> std::optional<std::string> override;
  void write(const std::string& key, const std::string& text) override;
  void erase(const std::string& key) override;
};

}  // namespace flambdascope::ui
