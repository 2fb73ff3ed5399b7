# embed_files(OUTPUT.cpp NAME FILE [NAME FILE]...) generates the definition of ui::resources().
# This file is also the script that does it at build time.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_files output)
    set(files)
    set(pairs ${ARGN})
    while(pairs)
      list(POP_FRONT pairs name file)
      list(APPEND files ${file})
    endwhile()
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -Doutput=${output} "-Dpairs=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding resources"
      VERBATIM)
  endfunction()
  return()
endif()

set(rows)
while(pairs)
  list(POP_FRONT pairs name file)
  file(SIZE ${file} size)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND rows "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endwhile()
file(WRITE ${output} "#include \"ui/resources.h\"

auto flambdascope::ui::resources() -> std::span<const Resource> {
  static constexpr Resource table[] = {
${rows}  };
  return table;
}
")
