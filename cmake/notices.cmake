# NOTICES.txt: the licences of what is compiled into, or shipped with, this build.

set(notices ${PROJECT_BINARY_DIR}/NOTICES.txt)
set(notices_text "Flambdascope ${PROJECT_VERSION} includes the following work by others.\n")

# add_notice(TITLE FILE...)
function(add_notice title)
  string(REPEAT = 100 rule)
  string(APPEND notices_text "\n${rule}\n${title}\n${rule}\n")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND notices_text "\n${text}")
  endforeach()
  set(notices_text "${notices_text}" PARENT_SCOPE)
endfunction()

# Debian's copyright files leave out the Apache licence's text, which it keeps in one place.
macro(add_font_notice title package)
  set(FONT_LICENCE_${package} /usr/share/doc/fonts-${package}/copyright CACHE FILEPATH "The licence of ${title}")
  if(EXISTS ${FONT_LICENCE_${package}})
    add_notice("${title}, cut down to fewer characters" ${FONT_LICENCE_${package}})
  else()
    message(WARNING "Set FONT_LICENCE_${package} before you hand this build out: NOTICES.txt lacks that licence.")
  endif()
endmacro()

add_notice("OCaml 5.3.0: its runtime, front end and standard library.
The source is at https://github.com/ocaml/ocaml/tree/5.3.0. The driver that links it is in core/ocaml/driver
of Flambdascope's source, and the CMake option OCAML_TREE builds against a changed copy." ${OCAML_TREE}/LICENSE)
add_notice("fmt" ${fmt_SOURCE_DIR}/LICENSE)
add_notice("JSON for Modern C++" ${json_SOURCE_DIR}/LICENSE.MIT)
add_notice("robin-map" ${robin_map_SOURCE_DIR}/LICENSE)
add_notice("dtl" ${dtl_SOURCE_DIR}/COPYING)
add_notice("CLI11" ${cli11_SOURCE_DIR}/LICENSE)

if(FLAMBDASCOPE_GUI)
  add_notice("Dear ImGui" ${imgui_SOURCE_DIR}/LICENSE.txt)
  add_font_notice("The font Inter" inter)
  add_font_notice("The font JetBrains Mono (its file: Copyright 2020 The JetBrains Mono Project Authors,
under the SIL Open Font License 1.1, given above)" jetbrains-mono)
  add_font_notice("The font Fork Awesome" fork-awesome)
  if(EXISTS /usr/share/common-licenses/Apache-2.0)
    add_notice("The Apache licence, to which those of the fonts refer" /usr/share/common-licenses/Apache-2.0)
  endif()
endif()

if(FLAMBDASCOPE_GUI AND EMSCRIPTEN)
  add_notice("SDL" ${sdl2_SOURCE_DIR}/LICENSE.txt)
  add_notice("zlib" ${zlib_SOURCE_DIR}/LICENSE)
  add_notice("Zstandard" ${zstd_SOURCE_DIR}/LICENSE)
  add_notice("Emscripten's runtime" ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
  add_notice("musl" ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
endif()

file(CONFIGURE OUTPUT ${notices} CONTENT "@notices_text@" @ONLY)
