# The library imgui_sdl: SDL2 and ImGui's backends for it.

if(EMSCRIPTEN)
  # Emscripten's own port downloads at build time, and SDL's CMake probes take many minutes.
  set(folders . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo dynapi events file
      filesystem/emscripten haptic haptic/dummy joystick joystick/emscripten loadso/dlopen locale
      locale/emscripten misc misc/emscripten power power/emscripten render render/opengles2 render/software
      sensor sensor/dummy stdlib thread thread/generic timer timer/unix video video/dummy video/emscripten
      video/yuv2rgb)
  list(TRANSFORM folders REPLACE ".+" "${sdl2_SOURCE_DIR}/src/\\0/*.c")
  file(GLOB sdl_sources ${folders})
  add_library(sdl STATIC EXCLUDE_FROM_ALL ${sdl_sources})
  target_include_directories(sdl SYSTEM PUBLIC ${sdl2_SOURCE_DIR}/include)
  target_compile_options(sdl PRIVATE -w -fwrapv-pointer)
  add_library(SDL2::SDL2 ALIAS sdl)
else()
  find_package(SDL2 2.0.22 REQUIRED)
endif()

add_library(imgui_sdl STATIC EXCLUDE_FROM_ALL ${imgui_SOURCE_DIR}/backends/imgui_impl_sdl2.cpp
                                              ${imgui_SOURCE_DIR}/backends/imgui_impl_sdlrenderer2.cpp)
target_include_directories(imgui_sdl SYSTEM PUBLIC ${imgui_SOURCE_DIR}/backends)
target_link_libraries(imgui_sdl PUBLIC imgui SDL2::SDL2)
