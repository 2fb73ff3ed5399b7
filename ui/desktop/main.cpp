// The desktop app: flambdascope-gui [FILE...]

#include <SDL.h>
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <string>
#include <vector>

#include "support/diagnostic.h"
#include "support/files.h"
#include "ui/desktop/desktop_platform.h"
#include "ui/desktop/event_loop.h"
#include "ui/desktop/icon.h"
#include "ui/model/desk.h"
#include "ui/model/disk.h"
#include "ui/model/link.h"

namespace flambdascope::ui {
namespace {

struct Arguments {
  std::vector<std::string> paths;
  std::optional<float> scale;
  std::string theme = "light";
};

void run(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.paths;
  const bool has_link = paths.size() == 1 && is_link(paths[0]) && file_stamp(paths[0]).empty();
  // A mistyped name is better told in the terminal than in a window.
  for (const std::string& path : paths) {
    if (!has_link && file_stamp(path).empty()) read_file(path);
  }

  Window window;
  SDL_InitSubSystem(SDL_INIT_EVENTS);
  set_icon(window.sdl());
  DesktopPlatform platform(window.sdl(), arguments.scale.value_or(display_scale(window.sdl())),
                           arguments.theme == "dark");
  Placement placement(window.sdl(), platform.scale(), kept_text(platform, "window"));
  App app(platform);
  if (has_link) {
    app.keeper().open_link(paths[0]);
  } else if (paths.empty()) {
    app.keeper().resume_last();
  } else {
    app.desk().open_paths(paths);
  }
  run_until_closed(window, placement, app);
  app.keeper().autosaver.flush();
  keep_if_possible(platform, "window", placement.text());
}

}  // namespace
}  // namespace flambdascope::ui

auto main(int argc, char** argv) -> int {
  flambdascope::ui::Arguments arguments;
  CLI::App command("Step through Flambda 2's simplification of OCaml programs.");
  command.add_option("FILE", arguments.paths, "The units to open, in link order, or a workspace, or a link");
  command.set_version_flag("--version", "flambdascope-gui " FLAMBDASCOPE_VERSION);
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
