#pragma once

#include <map>
#include <utility>

#include "ocaml/process_front_end.h"
#include "pipeline/service.h"
#include "ui/platform.h"

// A platform that answers each job at once, with the real compiler, and keeps everything in memory.
namespace flambdascope::ui {

class MemoryStore final : public Store {
 public:
  auto keys() -> std::vector<std::string> override {
    std::vector<std::string> all;
    for (const auto& [key, text] : texts) all.push_back(key);
    return all;
  }
  auto read(const std::string& key) -> std::optional<std::string> override {
    return texts.contains(key) ? std::optional(texts[key]) : std::nullopt;
  }
  void write(const std::string& key, const std::string& text) override {
    if (!texts.contains(key) && texts.size() >= room) throw InputError({.message = "The store is full."});
    texts[key] = text;
  }
  void erase(const std::string& key) override { texts.erase(key); }

  std::map<std::string, std::string> texts;
  size_t room = SIZE_MAX;
};

class DirectPlatform final : public Platform {
 public:
  void start_job(std::string request) override {
    static ProcessFrontEnd front_end(installed_library_folder());
    static FolderLibrary library(installed_library_folder());
    static Service service(front_end, library);
    result_ = JobResult{service.answer(request)};
  }
  auto take_job_result() -> std::optional<JobResult> override { return std::exchange(result_, {}); }
  void cancel_job() override { result_.reset(); }
  auto scale() const -> float override { return 1; }
  auto prefers_dark() const -> bool override { return false; }
  auto save_file(const std::string& name, const std::string& contents) -> std::string override {
    saved = {name, contents};
    return "Saved " + name;
  }

  void set_full_screen(bool wanted) override { full_screen = wanted; }
  auto is_full_screen() const -> bool override { return full_screen; }
  auto has_disk() const -> bool override { return uses_disk; }
  auto store() -> Store* override { return &memory; }
  void note_autosave(const std::string& key) override { autosave = key; }

  SourceFile saved;
  MemoryStore memory;
  std::string autosave;
  bool uses_disk = false;
  bool full_screen = false;

 private:
  std::optional<JobResult> result_;
};

}  // namespace flambdascope::ui
