# A script: joins the page's parts into one file. Takes -Dsource, -Dbin and -Doutput.

function(read_payload result file)
  execute_process(COMMAND gzip -9 --no-name --stdout ${file} COMMAND base64
                  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" "" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(read_scripts result)
  execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  if(text MATCHES "</[Ss][Cc][Rr]|<!--")
    message(FATAL_ERROR "One of these would end its <script> element early: ${ARGN}")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

read_payload(app_wasm ${bin}/app.wasm)
read_payload(service_wasm ${bin}/service.wasm)
read_scripts(worker_js ${bin}/service.js ${source}/worker/worker.js)
read_scripts(page_js ${bin}/app.js ${source}/page/jobs.js ${source}/page/text_input.js ${source}/page/page.js)
file(READ ${source}/page/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${output} "${page}")
