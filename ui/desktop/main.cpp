// The desktop app: flambdascope-gui [FILE...]

#include <SDL.h>
#include <fmt/core.h>
#include <imgui.h>
#include <imgui_impl_sdl2.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "support/diagnostic.h"
#include "support/files.h"
#include "ui/app.h"
#include "ui/desktop/service_thread.h"
#include "ui/model/new_file.h"
#include "ui/shell/window.h"

namespace flambdascope::ui {
namespace {

struct Arguments {
  std::vector<std::string> paths;
  std::optional<float> scale;
  std::string theme = "light";
};

void wake_event_loop() {
  SDL_Event event{.type = SDL_USEREVENT};
  SDL_PushEvent(&event);
}

// On X11 and Windows a window is measured in device pixels, so density is the app's business.
auto display_scale(SDL_Window* window) -> float {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver != "x11" && driver != "windows") return 1;
  return std::max(1.0F, std::floor(ImGui_ImplSDL2_GetContentScaleForWindow(window) * 4) / 4);
}

void fit_to_display(SDL_Window* window, float scale) {
  SDL_Rect wanted{};
  SDL_GetWindowSize(window, &wanted.w, &wanted.h);
  SDL_Rect usable = wanted;
  SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &usable);
  const auto fit = [&](int size, int room) { return std::min(static_cast<int>(size * scale), room); };
  SDL_SetWindowMinimumSize(window, fit(640, usable.w), fit(400, usable.h));
  SDL_SetWindowSize(window, fit(wanted.w, usable.w), fit(wanted.h, usable.h));
  SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

class DesktopPlatform final : public Platform {
 public:
  DesktopPlatform(float scale, bool dark) : scale_(scale), dark_(dark) {}

  void start_job(std::string request) override { service_.start(std::move(request)); }
  auto take_job_result() -> std::optional<JobResult> override { return service_.take_result(); }
  void cancel_job() override { service_.cancel(); }
  auto save_file(const std::string& name, const std::string& contents) -> std::string override {
    try {
      return "Saved as " + std::filesystem::absolute(write_new_file(name, contents)).string();
    } catch (const InputError& error) {
      return error.diagnostic().message;
    }
  }
  auto scale() const -> float override { return scale_; }
  auto prefers_dark() const -> bool override { return dark_; }

 private:
  ServiceThread service_{wake_event_loop};
  float scale_;
  bool dark_;
};

// Waits for an event, but for at least a frame's time, so that an animation does not spin.
void wait_for_event(std::optional<double> seconds) {
  constexpr int frame_ms = 15;
  SDL_WaitEventTimeout(nullptr, seconds ? std::max(frame_ms, static_cast<int>(*seconds * 1000)) : -1);
}

void run_until_closed(Window& window, App& app) {
  while (true) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return;
      window.handle(event);
    }
    wait_for_event(window.draw(app));
  }
}

void run(const Arguments& arguments) {
  std::vector<SourceFile> files;
  for (const std::string& path : arguments.paths) files.push_back({path, read_file(path)});

  Window window;
  SDL_InitSubSystem(SDL_INIT_EVENTS);
  const float scale = arguments.scale.value_or(display_scale(window.sdl()));
  fit_to_display(window.sdl(), scale);
  DesktopPlatform platform(scale, arguments.theme == "dark");
  App app(platform);
  if (!files.empty()) app.open_files(std::move(files));
  run_until_closed(window, app);
}

}  // namespace
}  // namespace flambdascope::ui

auto main(int argc, char** argv) -> int {
  flambdascope::ui::Arguments arguments;
  CLI::App command("Step through Flambda 2's simplification of OCaml programs.");
  command.add_option("FILE", arguments.paths, "The units to open, in link order");
  command.add_option("--scale", arguments.scale, "Size of everything; the default follows the display")
      ->check(CLI::Range(0.5, 4.0));
  command.add_option("--theme", arguments.theme, "Colours to start in")
      ->check(CLI::IsMember({"light", "dark"}));
  try {
    command.parse(argc, argv);
    flambdascope::ui::run(arguments);
  } catch (const CLI::ParseError& error) {
    return command.exit(error) == 0 ? 0 : 2;
  } catch (const flambdascope::InputError& error) {
    fmt::print(stderr, "{}\n", format_diagnostic(error.diagnostic()));
    return 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "flambdascope-gui: {}\n", error.what());
    return 1;
  }
  // The compiler's thread may be in the middle of a job, which static destructors would pull from under it.
  std::quick_exit(0);
}
