# The library flambdascope_resources: the fonts and assets/, as declared in ui/resources.h.

find_program(HB_SUBSET hb-subset)

# Latin, Greek, Cyrillic, punctuation, super- and subscripts, arrows, mathematics, boxes, shapes and ticks.
set(text_characters 20-17F,370-3FF,400-45F,2010-205E,2070-209F,20AC,2190-23FF,2500-25FF,2713-2717,27E6-27FF,FFFD)

# Appends to `resources` the font `file_name`, cut down by the option `characters` where HarfBuzz's tool is
# present. Further arguments are files that the option reads.
function(add_font name file_name characters)
  find_file(FONT_${name} ${file_name} REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/.local/share/fonts $ENV{HOME}/Library/Fonts
            PATH_SUFFIXES opentype/inter truetype/jetbrains-mono truetype/fork-awesome)
  set(font ${FONT_${name}})
  if(HB_SUBSET)
    set(font ${PROJECT_BINARY_DIR}/${file_name})
    add_custom_command(
      OUTPUT ${font}
      COMMAND ${HB_SUBSET} ${FONT_${name}} ${characters} --no-hinting --layout-features=
              --drop-tables+=GSUB,GPOS,GDEF --output-file=${font}
      DEPENDS ${FONT_${name}} ${ARGN}
      COMMENT "Subsetting ${file_name}"
      VERBATIM)
  endif()
  set(resources ${resources} fonts/${name} ${font} PARENT_SCOPE)
endfunction()

set(resources)
add_font(regular Inter-Regular.otf --unicodes=${text_characters})
add_font(semibold Inter-SemiBold.otf --unicodes=${text_characters})
add_font(mono JetBrainsMono-Regular.ttf --unicodes=${text_characters})
# Only the icons that the sources spell, as \uf123. The list is rewritten only when it changes.
set(icon_list ${PROJECT_BINARY_DIR}/icons.txt)
file(GLOB icon_users CONFIGURE_DEPENDS ui/panels/*)
add_custom_command(
  OUTPUT ${icon_list}
  COMMAND ${CMAKE_COMMAND} -Dfolder=${PROJECT_SOURCE_DIR}/ui/panels -Doutput=${icon_list}
          -P ${CMAKE_CURRENT_LIST_DIR}/list_icons.cmake
  DEPENDS ${icon_users} ${CMAKE_CURRENT_LIST_DIR}/list_icons.cmake
  COMMENT "Listing the icons in use"
  VERBATIM)
add_font(icons forkawesome-webfont.ttf --unicodes-file=${icon_list} ${icon_list})

file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/assets assets/*)
foreach(asset IN LISTS assets)
  list(APPEND resources ${asset} ${PROJECT_SOURCE_DIR}/assets/${asset})
endforeach()

embed_files(${PROJECT_BINARY_DIR}/resources.cpp ${resources})
add_library(flambdascope_resources STATIC ${PROJECT_BINARY_DIR}/resources.cpp)
target_include_directories(flambdascope_resources PUBLIC ${PROJECT_SOURCE_DIR})
