# OCaml's bytecode runtime as WebAssembly. Its source is not patched; only its two configuration headers are.

set(runtime_units
    addrmap afl alloc array backtrace backtrace_byt bigarray blake2 callback codefrag compare custom debugger
    domain dynlink extern fail fail_byt fiber finalise fix_code floats gc_ctrl gc_stats globroots hash intern
    interp ints io lexing lf_skiplist main major_gc md5 memory memprof meta minor_gc misc obj parsing platform
    prims printexc prng roots runtime_events shared_heap signals skiplist startup_aux startup_byt str sync sys
    unix weak zstd)

set(missing_features
    HAS_LINUX_FUTEX_H HAS_HUGE_PAGES HUGE_PAGE_SIZE HAS_GNU_GETAFFINITY_NP HAS_GETAUXVAL HAS_SECURE_GETENV
    HAS_SOCKETS HAS_SYSTEM HAS_SIGWAIT POSIX_SIGNALS SUPPORT_DYNAMIC_LINKING HAVE_LABELS_AS_VALUES)

# Copies the native build's `header` to `folder`, for words of `bytes` bytes and without the given macros.
function(adapt_header header folder bytes)
  file(READ ${OCAML_TREE}/runtime/caml/${header} text)
  list(JOIN ARGN "|" dropped)
  string(REGEX REPLACE "#define (${dropped}) [^\n]*" "" text "${text}")
  string(REGEX REPLACE "(#define SIZEOF_(LONG|PTR)) 8" "\\1 ${bytes}" text "${text}")
  file(CONFIGURE OUTPUT ${folder}/caml/${header} CONTENT "${text}" @ONLY)
endfunction()

function(add_ocaml_runtime name bytes)
  set(folder ${PROJECT_BINARY_DIR}/${name}_source)
  file(COPY ${OCAML_TREE}/runtime/ DESTINATION ${folder}
       FILES_MATCHING REGEX "\\.(c|h|tbl)$" REGEX "/[ms]\\.h$" EXCLUDE)
  adapt_header(s.h ${folder} ${bytes} ${missing_features})
  set(flags -sSUPPORT_LONGJMP=wasm)
  if(bytes EQUAL 8)
    adapt_header(m.h ${folder} ${bytes} HAS_ARCH_CODE32)
    # 64-bit pointers in C, lowered to a plain wasm32 module: true 63-bit ints in every browser.
    list(APPEND flags -sMEMORY64=2)
  else()
    adapt_header(m.h ${folder} ${bytes} HAS_ARCH_CODE32 ARCH_SIXTYFOUR)
  endif()

  list(TRANSFORM runtime_units REPLACE ".+" "${folder}/\\0.c" OUTPUT_VARIABLE sources)
  add_executable(${name} EXCLUDE_FROM_ALL ${sources} web/ocaml/platform.c)
  target_include_directories(${name} PRIVATE ${folder})
  target_compile_definitions(${name} PRIVATE _FILE_OFFSET_BITS=64 CAMLDLLIMPORT= IN_CAML_RUNTIME)
  target_compile_options(${name} PRIVATE ${flags} -w -fno-strict-aliasing -fwrapv)
  target_link_options(${name} PRIVATE ${flags} -O2 -Wl,--wrap=mmap,--wrap=munmap)
endfunction()

# The front end's runtime: a factory of instances, each with a file system in memory.
add_ocaml_runtime(ocaml_runtime 8)
target_link_options(ocaml_runtime PRIVATE -sMODULARIZE -sEXPORT_NAME=createOcamlRuntime -sENVIRONMENT=web
                    -sWASM_ASYNC_COMPILATION=0 -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,callMain)

# A real 32-bit OCaml, for tests to compare with: node ocamlrun32.js PROGRAM.
add_ocaml_runtime(ocamlrun32 4)
target_link_options(ocamlrun32 PRIVATE -sNODERAWFS -sEXIT_RUNTIME -sENVIRONMENT=node)

# The runtime's module lies beside the bytecode that it runs.
set(installed_runtime ${PROJECT_BINARY_DIR}/lib/flambdascope/ocaml_runtime.wasm)
add_custom_command(
  OUTPUT ${installed_runtime}
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ocaml_runtime.wasm ${installed_runtime}
  DEPENDS ocaml_runtime
  VERBATIM)
add_custom_target(install_ocaml_runtime DEPENDS ${installed_runtime})

function(link_ocaml_runtime target)
  set(factory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ocaml_runtime.js)
  set(runner ${PROJECT_SOURCE_DIR}/web/ocaml/run_driver.js)
  target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/web/ocaml/process_front_end.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_options(${target} PRIVATE -lembind -sFORCE_FILESYSTEM --extern-pre-js=${factory} --pre-js=${runner})
  add_dependencies(${target} install_ocaml_runtime)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${factory} ${runner})
endfunction()
