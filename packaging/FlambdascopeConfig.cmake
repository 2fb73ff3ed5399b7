# find_package(Flambdascope) gives the target Flambdascope::core. Its users are compiled with
# FLAMBDASCOPE_LIBRARY_FOLDER, the folder that `ProcessFrontEnd` and `FolderLibrary` take.

if(TARGET Flambdascope::core)
  return()
endif()

get_filename_component(flambdascope_prefix ${CMAKE_CURRENT_LIST_DIR}/../../.. ABSOLUTE)
add_library(Flambdascope::core STATIC IMPORTED)
set_target_properties(Flambdascope::core PROPERTIES
  IMPORTED_LOCATION ${flambdascope_prefix}/lib/flambdascope/libflambdascope_core.a
  INTERFACE_LINK_LIBRARIES ${flambdascope_prefix}/lib/flambdascope/libfmt.a
  INTERFACE_INCLUDE_DIRECTORIES ${flambdascope_prefix}/include/flambdascope
  INTERFACE_COMPILE_DEFINITIONS "FLAMBDASCOPE_LIBRARY_FOLDER=\"${flambdascope_prefix}/lib/flambdascope\""
  INTERFACE_COMPILE_FEATURES cxx_std_23)
unset(flambdascope_prefix)
