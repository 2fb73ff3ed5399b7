# The target ocaml_driver fills lib/flambdascope with the driver, and the Stdlib's interfaces, sources and Lambda.

set(driver_library ${PROJECT_BINARY_DIR}/lib/flambdascope)
set(driver_script ${PROJECT_SOURCE_DIR}/core/ocaml/driver/build.sh)
file(GLOB driver_sources CONFIGURE_DEPENDS core/ocaml/driver/*.ml core/ocaml/driver/*.mli)

if(EMSCRIPTEN)
  set(driver_program driver.byte)
else()
  set(driver_program driver)
endif()

add_custom_command(
  OUTPUT ${driver_library}/${driver_program} ${driver_library}/stdlib/units.txt
  COMMAND ${driver_script} ${OCAML_TREE} ${driver_library} ${driver_program}
  DEPENDS ${driver_script} ${driver_sources} ${OCAML_TREE}/compilerlibs/ocamlcommon.cmxa
  COMMENT "Building the OCaml driver and lowering the Stdlib"
  VERBATIM)
add_custom_target(ocaml_driver ALL DEPENDS ${driver_library}/${driver_program})
