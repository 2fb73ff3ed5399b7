# The graphical app: its panels, and the shell of this platform.

include(cmake/embed.cmake)
include(cmake/resources.cmake)
include(cmake/sdl.cmake)

file(GLOB app_sources CONFIGURE_DEPENDS ui/*.cpp)
keep_this_platform(app_sources)
find_sources(panel_sources ui/panels)
add_library(flambdascope_ui STATIC ${app_sources} ${panel_sources})
target_link_libraries(flambdascope_ui PUBLIC flambdascope_ui_model flambdascope_resources imgui)
use_project_settings(flambdascope_ui)

add_library(flambdascope_shell STATIC ui/shell/window.cpp)
target_link_libraries(flambdascope_shell PUBLIC flambdascope_ui imgui_sdl)
use_project_settings(flambdascope_shell)

if(EMSCRIPTEN)
  # The page has a limit on its size, and these spend their time in ImGui and the core.
  target_compile_options(flambdascope_ui PRIVATE -Os)
  target_compile_options(flambdascope_ui_model PRIVATE -Os)
  include(cmake/web.cmake)
else()
  find_package(Threads REQUIRED)
  find_sources(desktop_sources ui/desktop)
  add_executable(flambdascope-gui ${desktop_sources})
  target_link_libraries(flambdascope-gui PRIVATE flambdascope_shell cli11 Threads::Threads)
  target_compile_definitions(flambdascope-gui PRIVATE FLAMBDASCOPE_VERSION="${PROJECT_VERSION}")
  use_compiler(flambdascope-gui)
  use_project_settings(flambdascope-gui)
endif()
