// The app's side of the page. page.js calls the functions bound at the end, and supplies `Module.host`.

#include <SDL.h>
#include <emscripten/bind.h>
#include <emscripten/val.h>
#include <imgui.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "ui/app.h"
#include "ui/model/keeper.h"
#include "ui/shell/window.h"
#include "web/page/browser_platform.h"
#include "web/page/gestures.h"

namespace flambdascope::ui {
namespace {

class Page {
 public:
  explicit Page(bool on_apple) {
    ImGui::GetIO().ConfigMacOSXBehaviors = on_apple;
    install_hooks();
    SDL_AddEventWatch(
        [](void*, SDL_Event* event) {
          // SDL_PollEvent queues a sentinel of its own each time, which is no reason to draw again.
          if (event->type != SDL_POLLSENTINEL) host().call<void>("requestFrame");
          return 0;
        },
        nullptr);
  }

  // The seconds until the next frame is due, or a negative number when idle.
  auto draw() -> double {
    take_events();
    gestures_.deliver();
    const double seconds = window_.draw(app_).value_or(-1);
    return gestures_.is_pending() ? 0 : seconds;
  }

  void renew_renderer() {
    window_.renew_renderer();
    install_hooks();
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

  void open_files(const emscripten::val& list, bool to_add) {
    std::vector<SourceFile> files;
    for (const emscripten::val& file : emscripten::vecFromJSArray<emscripten::val>(list))
      files.push_back({file["name"].as<std::string>(), file["bytes"].as<std::string>()});
    to_add ? app_.keeper().add_files(files) : app_.keeper().open_files(files);
  }
  auto open_link(const std::string& link) -> bool { return app_.keeper().open_link(link); }
  auto open_export(const std::string& json) -> bool { return app_.keeper().open_export(json); }
  auto has_autosave(const std::string& key) -> bool { return app_.keeper().has_autosave(key); }
  void resume(const std::string& key) { app_.keeper().resume_last(key); }
  void complain(const std::string& text) { app_.keeper().prompts.complain(text); }

  // Gives whether the user's work is safe.
  auto autosave() -> bool {
    app_.keeper().autosaver.flush();
    return !app_.keeper().autosaver.is_failing();
  }

  auto busy() const -> bool { return app_.busy(); }
  auto state() const -> std::string { return app_.state(); }
  auto announcement() -> std::string { return app_.announcement(); }
  auto notice() -> std::string {
    const Prompts& prompts = app_.keeper().prompts;
    if (prompts.question) return prompts.question->title + " " + prompts.question->text;
    return prompts.notice ? prompts.notice->text : "";
  }
  auto wants_text() const -> bool { return ImGui::GetIO().WantTextInput; }

  // Text is never a shortcut, although Windows announces AltGr with a press of Ctrl.
  void type(const std::string& text) {
    take_events();
    ImGui::GetIO().AddKeyEvent(command_key(), false);
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
  }

  // A page sees the clipboard only during a paste event, so that event stands in for the key press.
  void paste(std::string text) {
    take_events();
    clipboard_ = std::move(text);
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Shift, false);
    io.AddKeyEvent(command_key(), true);
    io.AddKeyEvent(ImGuiKey_V, true);
    io.AddKeyEvent(ImGuiKey_V, false);
    io.AddKeyEvent(command_key(), false);
  }

  void touch(float x, float y, bool is_down) {
    take_events();
    ImGuiIO& io = ImGui::GetIO();
    io.AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
    io.AddMousePosEvent(x, y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
  }
  void pan(float x, float y) { gestures_.pan(x, y); }
  void pinch(float factor) { gestures_.pinch(factor); }
  auto is_over_picture() const -> bool { return Gestures::is_over_picture(); }
  auto is_over_scrolling() const -> bool { return Gestures::is_over_scrolling(); }

 private:
  static auto command_key() -> ImGuiKey {
    return ImGui::GetIO().ConfigMacOSXBehaviors ? ImGuiMod_Super : ImGuiMod_Ctrl;
  }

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
  }

  Window window_;
  BrowserPlatform platform_;
  Gestures gestures_;
  std::string clipboard_;
  App app_{platform_};
};

}  // namespace

EMSCRIPTEN_BINDINGS(page) {
  emscripten::class_<Page>("Page")
      .constructor<bool>()
      .function("draw", &Page::draw)
      .function("renewRenderer", &Page::renew_renderer)
      .function("open", &Page::open)
      .function("openFiles", &Page::open_files)
      .function("openLink", &Page::open_link)
      .function("openExport", &Page::open_export)
      .function("hasAutosave", &Page::has_autosave)
      .function("resume", &Page::resume)
      .function("autosave", &Page::autosave)
      .function("complain", &Page::complain)
      .function("busy", &Page::busy)
      .function("state", &Page::state)
      .function("announcement", &Page::announcement)
      .function("notice", &Page::notice)
      .function("wantsText", &Page::wants_text)
      .function("type", &Page::type)
      .function("paste", &Page::paste)
      .function("touch", &Page::touch)
      .function("pan", &Page::pan)
      .function("pinch", &Page::pinch)
      .function("isOverPicture", &Page::is_over_picture)
      .function("isOverScrolling", &Page::is_over_scrolling);
}

}  // namespace flambdascope::ui
