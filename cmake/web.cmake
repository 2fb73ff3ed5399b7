# The page: the app's module, the worker's module, and the one file that holds both.

set(FLAMBDASCOPE_PAGE ${PROJECT_BINARY_DIR}/flambdascope.html CACHE FILEPATH "Where the page goes")

function(add_browser_module name factory environment)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} PRIVATE .)
  target_link_options(${name} PRIVATE -O2 -lembind --no-entry -sMODULARIZE -sEXPORT_NAME=${factory}
                      -sENVIRONMENT=${environment} -sDYNAMIC_EXECUTION=0)
  use_project_settings(${name})
endfunction()

add_browser_module(app createApp web web/page/main.cpp)
target_link_libraries(app PRIVATE flambdascope_shell)
target_link_options(app PRIVATE -sEXPORTED_RUNTIME_METHODS=createContext)

add_browser_module(service createService worker web/worker/main.cpp)
use_compiler(service)
set(library ${PROJECT_BINARY_DIR}/lib/flambdascope)
target_link_options(service PRIVATE --embed-file=${library}@/lib/flambdascope --exclude-file=*/ocamlrun)
set_property(TARGET service APPEND PROPERTY LINK_DEPENDS ${library}/driver.byte ${library}/stdlib/units.txt
                                                         ${installed_runtime})

file(GLOB page_parts CONFIGURE_DEPENDS web/page/*.js web/page/*.html web/worker/*.js)
add_custom_command(
  OUTPUT ${FLAMBDASCOPE_PAGE}
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR}/web -Dbin=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
          -Doutput=${FLAMBDASCOPE_PAGE} -P ${PROJECT_SOURCE_DIR}/cmake/pack_page.cmake
  DEPENDS app service ${page_parts} cmake/pack_page.cmake
  COMMENT "Packing the page"
  VERBATIM)
add_custom_target(page ALL DEPENDS ${FLAMBDASCOPE_PAGE})
