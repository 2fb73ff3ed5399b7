# OCAML_TREE is OCaml's source, built in place by scripts/build_ocaml.sh. ./dev passes its cached one.

set(OCAML_TREE ${PROJECT_BINARY_DIR}/ocaml CACHE PATH "A built OCaml 5.3 source tree")

if(NOT EXISTS ${OCAML_TREE}/compilerlibs/ocamlcommon.cmxa)
  if(NOT OCAML_TREE STREQUAL ${PROJECT_BINARY_DIR}/ocaml)
    message(FATAL_ERROR "scripts/build_ocaml.sh has not built ${OCAML_TREE}. ./dev build passes a tree that it has.")
  endif()
  fetch(ocaml ocaml/ocaml 5.3.0)
  message(STATUS "Building OCaml's front end in ${OCAML_TREE}")
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/build_ocaml.sh ${ocaml_SOURCE_DIR} ${OCAML_TREE}
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()

include(cmake/ocaml_driver.cmake)
if(EMSCRIPTEN)
  include(cmake/ocaml_wasm.cmake)
endif()

# For a program that compiles OCaml: the core, and the front end where the core looks for it.
function(use_compiler target)
  target_link_libraries(${target} PRIVATE flambdascope_core)
  add_dependencies(${target} ocaml_driver)
  if(EMSCRIPTEN)
    link_ocaml_runtime(${target})
  endif()
endfunction()
