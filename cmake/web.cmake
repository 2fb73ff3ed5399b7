# The page: the app's module, the worker's module, and the one file that holds both.

set(FLAMBDASCOPE_PAGE ${PROJECT_BINARY_DIR}/flambdascope.html CACHE FILEPATH "Where the page goes")

function(add_browser_module name factory environment)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} PRIVATE .)
  target_link_options(${name} PRIVATE -O2 -lembind --no-entry -sMODULARIZE -sEXPORT_NAME=${factory}
                      -sENVIRONMENT=${environment} -sDYNAMIC_EXECUTION=0)
  use_project_settings(${name})
endfunction()

find_sources(page_sources web/page)
add_browser_module(app createApp web ${page_sources})
target_link_libraries(app PRIVATE flambdascope_shell)
target_link_options(app PRIVATE -sEXPORTED_RUNTIME_METHODS=createContext)

add_browser_module(service createService worker web/worker/main.cpp)
use_compiler(service)
set(library ${PROJECT_BINARY_DIR}/lib/flambdascope)
# A native runtime in that folder would be of no use in the page, and would take it past its limit.
target_link_options(service PRIVATE --embed-file=${library}@/lib/flambdascope --exclude-file=*/ocamlrun)
set_property(TARGET service APPEND PROPERTY LINK_DEPENDS ${library}/driver.byte ${library}/stdlib/units.txt
                                                         ${installed_runtime})

# Browsers unpack only gzip by themselves, with which the page would be a fifth larger.
file(GLOB zstd_sources ${zstd_SOURCE_DIR}/lib/common/*.c ${zstd_SOURCE_DIR}/lib/decompress/*.c)
add_executable(unpack EXCLUDE_FROM_ALL ${zstd_sources})
set_target_properties(unpack PROPERTIES SUFFIX .wasm)
target_compile_definitions(unpack PRIVATE ZSTD_STRIP_ERROR_STRINGS ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_TRACE=0)
target_link_options(unpack PRIVATE -O2 --no-entry
                    -sEXPORTED_FUNCTIONS=_malloc,_free,_ZSTD_getFrameContentSize,_ZSTD_decompress)

find_program(ZSTD zstd REQUIRED)
set(bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set(packed_parts)

# pack_part(NAME TARGET FILE...): joins the files and compresses them.
function(pack_part name target)
  set(part ${PROJECT_BINARY_DIR}/packed/${name})
  add_custom_command(
    OUTPUT ${part}.zst
    COMMAND ${CMAKE_COMMAND} -E cat ${ARGN} > ${part}
    COMMAND ${ZSTD} -19 --quiet --force --rm ${part}
    DEPENDS ${target} ${ARGN}
    COMMENT "Compressing ${name}"
    VERBATIM)
  set(packed_parts ${packed_parts} ${part}.zst PARENT_SCOPE)
endfunction()

# Ninja must know that the linker makes these as well.
foreach(module app service)
  add_custom_command(TARGET ${module} POST_BUILD COMMAND ${CMAKE_COMMAND} -E true BYPRODUCTS ${bin}/${module}.wasm)
endforeach()
pack_part(app.js app ${bin}/app.js)
pack_part(app.wasm app ${bin}/app.wasm)
pack_part(worker.js service ${bin}/service.js ${PROJECT_SOURCE_DIR}/web/unpack.js
          ${PROJECT_SOURCE_DIR}/web/worker/worker.js)
pack_part(service.wasm service ${bin}/service.wasm)

file(GLOB page_parts CONFIGURE_DEPENDS web/unpack.js web/page/*.js web/page/*.html)
add_custom_command(
  OUTPUT ${FLAMBDASCOPE_PAGE}
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR}/web/page "-Dparts=${bin}/unpack.wasm;${packed_parts}"
          -Dnotices=${notices} -Doutput=${FLAMBDASCOPE_PAGE} -P ${PROJECT_SOURCE_DIR}/cmake/pack_page.cmake
  DEPENDS unpack ${packed_parts} ${page_parts} ${notices} cmake/pack_page.cmake
  COMMENT "Packing the page"
  VERBATIM)
add_custom_target(page ALL DEPENDS ${FLAMBDASCOPE_PAGE})
