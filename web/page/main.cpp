// The app's side of the page. page.js calls the functions bound at the end, and supplies `Module.host`.

#include <SDL.h>
#include <emscripten/bind.h>
#include <emscripten/val.h>
#include <imgui.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "ui/app.h"
#include "ui/shell/window.h"
#include "web/bytes.h"

namespace flambdascope::ui {
namespace {

auto host() -> emscripten::val { return emscripten::val::module_property("host"); }

class Page final : public Platform {
 public:
  explicit Page(bool on_apple) {
    ImGui::GetIO().ConfigMacOSXBehaviors = on_apple;
    install_hooks();
  }

  void start_job(std::string request) override { host().call<void>("startJob", to_bytes(request)); }
  auto take_job_result() -> std::optional<JobResult> override { return std::exchange(result_, std::nullopt); }
  void cancel_job() override {
    result_.reset();
    host().call<void>("cancelJob");
  }
  auto save_file(const std::string& name, const std::string& contents) -> std::string override {
    host().call<void>("download", name, contents);
    return "Sent to the browser's downloads as " + name;
  }
  auto scale() const -> float override { return 1; }
  auto prefers_dark() const -> bool override { return host().call<bool>("prefersDark"); }

  // The seconds until the next frame is due, or a negative number when idle.
  auto draw() -> double {
    take_events();
    return window_.draw(app_).value_or(-1);
  }

  void finish_job(std::string response, std::string failure) {
    result_ = JobResult{std::move(response), std::move(failure)};
  }

  // What is wrong with the request, or nothing.
  auto open(const std::string& json) -> std::string {
    try {
      app_.open(json);
      return {};
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
  }

  auto busy() const -> bool { return app_.busy(); }
  auto state() const -> std::string { return app_.state(); }
  auto wants_text() const -> bool { return ImGui::GetIO().WantTextInput; }

  void type(const std::string& text) {
    take_events();
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
  }

  // A page sees the clipboard only during a paste event, so that event stands in for the key press.
  void paste(std::string text) {
    take_events();
    clipboard_ = std::move(text);
    ImGuiIO& io = ImGui::GetIO();
    const ImGuiKey command = io.ConfigMacOSXBehaviors ? ImGuiMod_Super : ImGuiMod_Ctrl;
    io.AddKeyEvent(ImGuiMod_Shift, false);
    io.AddKeyEvent(command, true);
    io.AddKeyEvent(ImGuiKey_V, true);
    io.AddKeyEvent(ImGuiKey_V, false);
    io.AddKeyEvent(command, false);
  }

 private:
  // Keys come through SDL's queue and text does not, so the queue is emptied first to keep them in order.
  void take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) window_.handle(event);
  }

  void install_hooks() {
    ImGuiPlatformIO& hooks = ImGui::GetPlatformIO();
    hooks.Platform_ClipboardUserData = &clipboard_;
    hooks.Platform_GetClipboardTextFn = [](ImGuiContext*) {
      return static_cast<std::string*>(ImGui::GetPlatformIO().Platform_ClipboardUserData)->c_str();
    };
    hooks.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
      host().call<void>("copy", std::string(text));
    };
    hooks.Platform_SetImeDataFn = [](ImGuiContext*, ImGuiViewport*, ImGuiPlatformImeData* caret) {
      host().call<void>("moveCaret", caret->InputPos.x, caret->InputPos.y);
    };
    SDL_AddEventWatch(
        [](void*, SDL_Event* event) {
          // SDL_PollEvent queues a sentinel of its own each time, which is no reason to draw again.
          if (event->type != SDL_POLLSENTINEL) host().call<void>("requestFrame");
          return 0;
        },
        nullptr);
  }

  Window window_;
  std::optional<JobResult> result_;
  std::string clipboard_;
  App app_{*this};
};

}  // namespace

EMSCRIPTEN_BINDINGS(page) {
  emscripten::class_<Page>("Page")
      .constructor<bool>()
      .function("draw", &Page::draw)
      .function("finishJob", &Page::finish_job)
      .function("open", &Page::open)
      .function("busy", &Page::busy)
      .function("state", &Page::state)
      .function("wantsText", &Page::wants_text)
      .function("type", &Page::type)
      .function("paste", &Page::paste);
}

}  // namespace flambdascope::ui
