# GoogleTest programs. Each holds one folder of tests/, and tests/support/.

enable_testing()
find_sources(support_sources tests/support)

function(add_test_program name folder)
  find_sources(sources ${folder})
  add_executable(${name} ${sources} ${support_sources})
  target_include_directories(${name} PRIVATE tests .)
  target_compile_definitions(${name} PRIVATE FLAMBDASCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                             FLAMBDASCOPE_OCAML_TREE="${OCAML_TREE}")
  # Optimising test bodies costs far more time than it saves.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${ARGN} googletest)
  use_compiler(${name})
  use_console(${name})
  use_project_settings(${name})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

add_test_program(core_tests tests/core)
if(FLAMBDASCOPE_GUI AND NOT EMSCRIPTEN)
  add_test_program(ui_tests tests/ui flambdascope_ui)
endif()
if(NOT EMSCRIPTEN)
  add_test_program(cli_tests tests/cli)
  add_dependencies(cli_tests flambdascope)
endif()

# The program generator. It starts processes, so it is native only.
if(NOT EMSCRIPTEN)
  file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.cpp)
  list(FILTER fuzz_sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(fuzzer STATIC ${fuzz_sources})
  target_include_directories(fuzzer PUBLIC tests)
  target_compile_options(fuzzer PRIVATE -O1)
  target_link_libraries(fuzzer PUBLIC flambdascope_core)
  use_project_settings(fuzzer)

  add_executable(fuzz tests/fuzz/main.cpp)
  target_compile_definitions(fuzz PRIVATE FLAMBDASCOPE_OCAML_TREE="${OCAML_TREE}")
  target_compile_options(fuzz PRIVATE -O0)
  target_link_libraries(fuzz PRIVATE fuzzer cli11)
  use_compiler(fuzz)
  use_project_settings(fuzz)
  add_test_program(fuzz_tests tests/fuzz/tests fuzzer)
endif()

# Benchmarks: a program for each file.
if(FLAMBDASCOPE_GUI AND NOT EMSCRIPTEN)
  add_custom_target(benchmarks)
  find_sources(bench_sources tests/bench)
  foreach(source IN LISTS bench_sources)
    cmake_path(GET source STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_include_directories(${name} PRIVATE tests)
    target_compile_definitions(${name} PRIVATE FLAMBDASCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                               FLAMBDASCOPE_OCAML_TREE="${OCAML_TREE}")
    target_link_libraries(${name} PRIVATE flambdascope_ui)
    use_compiler(${name})
    use_project_settings(${name})
    add_dependencies(benchmarks ${name})
  endforeach()
endif()
