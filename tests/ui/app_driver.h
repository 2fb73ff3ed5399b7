#pragma once

#include <gmock/gmock.h>
#include <imgui.h>

#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "ocaml/process_front_end.h"
#include "pipeline/service.h"
#include "ui/app.h"
#include "ui/frame.h"

// Drives the whole app, with the real compiler and no display, by keys and clicks.
namespace flambdascope::ui {

using Json = nlohmann::json;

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

class AppTest : public testing::Test {
 protected:
  AppTest() {
    ImGui::CreateContext();
    io().IniFilename = nullptr;
    io().DisplaySize = {1280, 720};
    io().DeltaTime = 0.05F;
    io().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    app.emplace(platform);
    settle();
  }
  ~AppTest() override { ImGui::DestroyContext(); }

  static auto io() -> ImGuiIO& { return ImGui::GetIO(); }
  void settle() {
    for (int frames = 0; frames < 3 || app->busy(); ++frames) {
      if (input_is_queued()) frames = 0;
      begin_frame();
      app->frame();
      ImGui::Render();
    }
    state = Json::parse(app->state());
  }
  void open(const Json& request) {
    app->open(request.dump());
    settle();
  }
  void press(ImGuiKey key, ImGuiKey modifier = ImGuiKey_None) {
    for (const bool is_down : {true, false}) {
      io().AddKeyEvent(modifier, is_down);
      io().AddKeyEvent(key, is_down);
    }
    settle();
  }
  void type(const char* text) {
    io().AddInputCharactersUTF8(text);
    settle();
  }
  void paste(const char* text) {
    ImGui::SetClipboardText(text);
    press(ImGuiKey_V, ImGuiMod_Ctrl);
  }
  auto centre_of(const std::string& widget) -> ImVec2 {
    const auto box = state["widgets"].at(widget).get<std::array<float, 4>>();
    return {box[0] + box[2] / 2, box[1] + box[3] / 2};
  }
  void drag(ImVec2 from, ImVec2 to) {
    for (const auto& [point, is_down] : {std::pair(from, true), std::pair(to, false)}) {
      io().AddMousePosEvent(point.x, point.y);
      io().AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
      settle();
    }
  }
  void click(const std::string& widget) { drag(centre_of(widget), centre_of(widget)); }
  // Gives whether there was such a step.
  auto step_until(const char* field, const std::string& value) -> bool {
    for (Json previous; state[field] != value && previous != state["step"];) {
      previous = state["step"];
      press(ImGuiKey_RightArrow);
    }
    return state[field] == value;
  }
  auto strings(const char* field) -> std::vector<std::string> { return state[field]; }

  DirectPlatform platform;
  std::optional<App> app;
  Json state;
};

}  // namespace flambdascope::ui
