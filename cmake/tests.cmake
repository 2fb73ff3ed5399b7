# GoogleTest programs. Each holds one folder of tests/, and tests/support/.

enable_testing()
find_sources(support_sources tests/support)

function(add_test_program name folder)
  find_sources(sources ${folder})
  if(NOT sources)
    return()
  endif()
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
