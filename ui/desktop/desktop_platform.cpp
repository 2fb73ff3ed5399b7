#include "ui/desktop/desktop_platform.h"

#include <cstdlib>

#include "support/diagnostic.h"
#include "ui/model/disk.h"
#include "ui/model/new_file.h"

namespace flambdascope::ui {
namespace {

void wake_event_loop() {
  SDL_Event event{.type = SDL_USEREVENT};
  SDL_PushEvent(&event);
}

auto state_folder() -> std::string {
  const char* chosen = std::getenv("XDG_STATE_HOME");
  return absolute_path(chosen != nullptr && *chosen == '/' ? chosen : "~/.local/state") + "/flambdascope";
}

}  // namespace

DesktopPlatform::DesktopPlatform(SDL_Window* window, float scale, bool dark)
    : window_(window), service_(wake_event_loop), store_(state_folder()), scale_(scale), dark_(dark) {}

auto DesktopPlatform::save_file(const std::string& name, const std::string& contents) -> std::string {
  try {
    return "Saved as " + absolute_path(write_new_file(name, contents));
  } catch (const InputError& error) {
    return error.diagnostic().message;
  }
}

auto DesktopPlatform::page() -> std::string { return read_installed_page(); }

void DesktopPlatform::set_full_screen(bool wanted) {
  SDL_SetWindowFullscreen(window_, wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

auto DesktopPlatform::is_full_screen() const -> bool {
  return (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
}

}  // namespace flambdascope::ui
