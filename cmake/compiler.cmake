# Language, optimisation, warnings and the compiler cache.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# With no build type: optimised, with assertions, without debug information.
if(FLAMBDASCOPE_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
elseif(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

# A fused multiply-add would make folded floats differ from one host to another.
add_compile_options(-ffp-contract=off)

if(EMSCRIPTEN)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fwasm-exceptions>)
  add_link_options($<$<LINK_LANGUAGE:CXX>:-fwasm-exceptions> -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
                   -Wno-version-check)
endif()

# Paths are made relative to the checkout, so that all checkouts share their hits.
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

# Most of the time that a file takes goes on its headers, so a folder's files are compiled as one.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Our own code, as opposed to third parties', builds without a warning.
function(use_project_settings target)
  compile_by_folder(${target})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Werror -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC 12 reports these inside std::string, std::optional and std::vector, on correct code.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized -Wno-array-bounds
                                             -Wno-stringop-overflow -Wno-stringop-overread)
    # This one takes a source that is compiled with its folder for a header.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
endfunction()

# For a program run from a terminal. As WebAssembly it runs under node, and links without Binaryen's slow passes.
function(use_console target)
  if(EMSCRIPTEN)
    set(glue ${PROJECT_SOURCE_DIR}/web/node_environment.js)
    target_link_options(${target} PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME --pre-js=${glue})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${glue})
  endif()
endfunction()

# Removes from a list of sources those of the other platform: *_native.cpp or *_wasm.cpp.
macro(keep_this_platform sources)
  if(EMSCRIPTEN)
    list(FILTER ${sources} EXCLUDE REGEX "_native\\.cpp$")
  else()
    list(FILTER ${sources} EXCLUDE REGEX "_wasm\\.cpp$")
  endif()
endmacro()

# find_sources(RESULT FOLDER...): this platform's .cpp files, at any depth.
function(find_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  keep_this_platform(sources)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
