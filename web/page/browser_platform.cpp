#include "web/page/browser_platform.h"

#include "support/diagnostic.h"
#include "web/bytes.h"

namespace flambdascope::ui {

void BrowserPlatform::start_job(std::string request) { host().call<void>("startJob", to_bytes(request)); }

auto BrowserPlatform::take_job_result() -> std::optional<JobResult> {
  const auto part = host().call<emscripten::val>("takeJobResult", JobResult::part_bytes);
  if (part.isNull()) return std::nullopt;
  return JobResult{part["response"].as<std::string>(), part["failure"].as<std::string>()};
}

auto BrowserPlatform::save_file(const std::string& name, const std::string& contents) -> std::string {
  host().call<void>("download", name, to_bytes(contents));
  return "Sent to the browser's downloads as " + name;
}

auto BrowserPlatform::keys() -> std::vector<std::string> {
  return emscripten::vecFromJSArray<std::string>(host()["store"].call<emscripten::val>("keys"));
}

auto BrowserPlatform::read(const std::string& key) -> std::optional<std::string> {
  const auto text = host()["store"].call<emscripten::val>("read", key);
  return text.isNull() ? std::nullopt : std::optional(text.as<std::string>());
}

void BrowserPlatform::write(const std::string& key, const std::string& text) {
  const auto refusal = host()["store"].call<std::string>("write", key, text);
  if (!refusal.empty()) throw InputError({.message = refusal});
}

void BrowserPlatform::erase(const std::string& key) { host()["store"].call<void>("erase", key); }

}  // namespace flambdascope::ui
