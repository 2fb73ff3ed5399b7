# Third-party libraries. On Debian, ./dev points FETCHCONTENT_SOURCE_DIR_<NAME> at its cache and nothing is
# downloaded here. Their own CMake files are not used: each library is a few sources, and their feature
# probes take minutes under Emscripten.

include(FetchContent)

# Makes the sources of a GitHub release available, in ${NAME}_SOURCE_DIR.
macro(fetch name repository tag)
  FetchContent_Declare(${name} URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz
                       SOURCE_SUBDIR no-cmake-here)
  FetchContent_MakeAvailable(${name})
endmacro()

function(header_library name folder)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${folder})
endfunction()

fetch(fmt fmtlib/fmt 11.1.1)
add_library(fmt STATIC ${fmt_SOURCE_DIR}/src/format.cc)
target_include_directories(fmt SYSTEM PUBLIC ${fmt_SOURCE_DIR}/include)

fetch(robin_map Tessil/robin-map v1.3.0)
header_library(robin_map ${robin_map_SOURCE_DIR}/include)

fetch(dtl cubicdaiya/dtl v1.21)
header_library(dtl ${dtl_SOURCE_DIR})

fetch(json nlohmann/json v3.11.3)
header_library(json ${json_SOURCE_DIR}/include)

if(EMSCRIPTEN)
  fetch(zlib madler/zlib v1.3.1)
  set(zlib_sources adler32 compress crc32 deflate inffast inflate inftrees trees zutil)
  list(TRANSFORM zlib_sources REPLACE ".+" "${zlib_SOURCE_DIR}/\\0.c")
  add_library(zlib STATIC ${zlib_sources})
  target_include_directories(zlib SYSTEM PUBLIC ${zlib_SOURCE_DIR})
  target_compile_definitions(zlib PRIVATE NO_GZIP)
  target_compile_options(zlib PRIVATE -Os)
  add_library(ZLIB::ZLIB ALIAS zlib)
else()
  find_package(ZLIB REQUIRED)
endif()

# Compiled once, so that the command line's own files see declarations only.
fetch(cli11 CLIUtils/CLI11 v2.4.1)
add_library(cli11 STATIC EXCLUDE_FROM_ALL ${cli11_SOURCE_DIR}/src/Precompile.cpp)
target_include_directories(cli11 SYSTEM PUBLIC ${cli11_SOURCE_DIR}/include)
target_compile_definitions(cli11 PUBLIC CLI11_COMPILE)

if(FLAMBDASCOPE_TESTS)
  fetch(googletest google/googletest v1.16.0)
  set(gtest ${googletest_SOURCE_DIR}/googletest)
  set(gmock ${googletest_SOURCE_DIR}/googlemock)
  add_library(googletest STATIC EXCLUDE_FROM_ALL
              ${gtest}/src/gtest-all.cc ${gmock}/src/gmock-all.cc ${gmock}/src/gmock_main.cc)
  target_include_directories(googletest SYSTEM PUBLIC ${gtest}/include ${gmock}/include PRIVATE ${gtest} ${gmock})
  target_compile_options(googletest PRIVATE -O0)
  if(EMSCRIPTEN)
    target_compile_definitions(googletest PUBLIC GTEST_HAS_PTHREAD=0)
  endif()
endif()

if(FLAMBDASCOPE_GUI)
  fetch(imgui ocornut/imgui v1.92.2b)
  set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp)
  list(TRANSFORM imgui_sources PREPEND ${imgui_SOURCE_DIR}/)
  add_library(imgui STATIC EXCLUDE_FROM_ALL ${imgui_sources})
  target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/misc/cpp)
  target_compile_definitions(imgui PUBLIC IMGUI_DEFINE_MATH_OPERATORS IMGUI_USE_WCHAR32
                             IMGUI_DISABLE_OBSOLETE_FUNCTIONS IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS)
  set_source_files_properties(${imgui_SOURCE_DIR}/imgui_draw.cpp PROPERTIES COMPILE_DEFINITIONS IMGUI_DISABLE_DEFAULT_FONT)
endif()

if(FLAMBDASCOPE_GUI AND EMSCRIPTEN)
  fetch(sdl2 libsdl-org/SDL release-2.32.4)
  fetch(zstd facebook/zstd v1.5.7)
endif()
