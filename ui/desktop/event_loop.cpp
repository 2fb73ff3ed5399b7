#include "ui/desktop/event_loop.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "ui/model/desk.h"

namespace flambdascope::ui {
namespace {

constexpr int frame_ms = 15;
constexpr int watch_ms = 400;

void show_title(SDL_Window* window, Workspace& workspace) {
  const bool is_edited = std::ranges::any_of(workspace.documents(), &Document::is_edited);
  const std::string title = (is_edited ? "*" : "") + workspace.documents().back().name + " - Flambdascope";
  if (title != SDL_GetWindowTitle(window)) SDL_SetWindowTitle(window, title.c_str());
}

// Waits for at least a frame's time unless an event comes, so that an animation does not spin.
void wait_for_news(Desk& desk, std::optional<double> seconds) {
  static Uint64 next_watch = 0;
  const Uint64 due = seconds
                         ? SDL_GetTicks64() + std::max<Uint64>(frame_ms, static_cast<Uint64>(*seconds * 1000))
                         : UINT64_MAX;
  for (Uint64 now = SDL_GetTicks64(); now < due; now = SDL_GetTicks64()) {
    if (now >= next_watch) {
      next_watch = now + watch_ms;
      if (desk.watch_files()) return;
    }
    if (SDL_WaitEventTimeout(nullptr, static_cast<int>(std::min(due, next_watch) - now)) != 0) return;
  }
}

}  // namespace

void run_until_closed(Window& window, Placement& placement, App& app) {
  // The window's close button can be answered with a question, but a signal or the end of the session cannot.
  SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
  Desk& desk = app.desk();
  std::vector<std::string> dropped;
  while (!desk.has_quit()) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return;
      if (event.type == SDL_WINDOWEVENT) placement.follow();
      if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) desk.ask_to_quit();
      if (event.type == SDL_DROPFILE) dropped.emplace_back(event.drop.file);
      if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
      if (event.type == SDL_DROPCOMPLETE && !dropped.empty()) desk.open_paths(std::exchange(dropped, {}));
      window.handle(event);
    }
    const auto next_frame_in = window.draw(app);
    show_title(window.sdl(), app.keeper().session.workspace);
    if (!desk.has_quit()) wait_for_news(desk, next_frame_in);
  }
}

}  // namespace flambdascope::ui
