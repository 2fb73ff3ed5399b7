# A script: joins the page's parts into one file. Takes -Dsource, -Dparts, -Dnotices and -Doutput.

# Each piece moves the loading bar as it arrives.
set(piece_characters 131072)
set(piece_count 0)
set(payloads)
foreach(part IN LISTS parts)
  cmake_path(GET part FILENAME name)
  string(REPLACE .zst "" name ${name})
  execute_process(COMMAND base64 INPUT_FILE ${part} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" "" text "${text}")
  string(LENGTH "${text}" length)
  foreach(start RANGE 0 ${length} ${piece_characters})
    string(SUBSTRING "${text}" ${start} ${piece_characters} piece)
    math(EXPR piece_count "${piece_count} + 1")
    string(APPEND payloads "<script type=\"text/plain\" data-payload=\"${name}\">${piece}</script>\n"
           "<script>document.getElementById(\"progress\").value = ${piece_count}</script>\n")
  endforeach()
endforeach()

set(scripts ../unpack jobs text_input gestures keeping page)
list(TRANSFORM scripts REPLACE ".+" "${source}/\\0.js")
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${scripts} OUTPUT_VARIABLE page_js COMMAND_ERROR_IS_FATAL ANY)
file(READ ${notices} notices_text)
if("${page_js}${notices_text}" MATCHES "</[Ss][Cc][Rr]|<!--")
  message(FATAL_ERROR "One of these would end its <script> element early: ${scripts};${notices}")
endif()

file(READ ${source}/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${output} "${page}")
