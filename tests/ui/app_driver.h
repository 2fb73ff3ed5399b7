#pragma once

#include <gmock/gmock.h>
#include <imgui.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "direct_platform.h"
#include "ui/app.h"
#include "ui/frame.h"

// Drives the whole app, with the real compiler and no display, by keys and clicks.
namespace flambdascope::ui {

using Json = nlohmann::json;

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
