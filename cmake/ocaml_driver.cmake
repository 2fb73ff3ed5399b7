# The target ocaml_driver fills lib/flambdascope with OCaml's bytecode runtime, the driver, and the Stdlib's
# interfaces, sources and Lambda.

set(driver_library ${PROJECT_BINARY_DIR}/lib/flambdascope)
set(driver_script ${PROJECT_SOURCE_DIR}/core/ocaml/driver/build.sh)
file(GLOB driver_sources CONFIGURE_DEPENDS core/ocaml/driver/*.ml core/ocaml/driver/*.mli)

add_custom_command(
  OUTPUT ${driver_library}/driver.byte ${driver_library}/ocamlrun ${driver_library}/stdlib/units.txt
  COMMAND ${driver_script} ${OCAML_TREE} ${driver_library}
  DEPENDS ${driver_script} ${driver_sources} ${OCAML_TREE}/compilerlibs/ocamlcommon.cma
  COMMENT "Building the OCaml driver and lowering the Stdlib"
  VERBATIM)
add_custom_target(ocaml_driver ALL DEPENDS ${driver_library}/driver.byte)
