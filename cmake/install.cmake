# What `cmake --install` and `cpack` put where. The programs find the rest by their own place, so the layout is
# fixed and the whole can be moved.

set(FLAMBDASCOPE_PAGE "" CACHE FILEPATH "The built page, which `export` needs")

install(TARGETS flambdascope DESTINATION bin)
install(DIRECTORY ${driver_library} DESTINATION lib PATTERN driver EXCLUDE)
install(PROGRAMS ${driver_library}/driver DESTINATION lib/flambdascope)
install(CODE "if(CMAKE_INSTALL_DO_STRIP)
  execute_process(COMMAND \"${CMAKE_STRIP}\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/flambdascope/driver\")
endif()")
install(FILES docs/flambdascope.1 DESTINATION share/man/man1)
install(FILES README.md ${notices} DESTINATION share/doc/flambdascope)
install(DIRECTORY docs examples DESTINATION share/doc/flambdascope PATTERN *.1 EXCLUDE)

if(FLAMBDASCOPE_GUI)
  install(TARGETS flambdascope-gui DESTINATION bin)
  install(FILES packaging/flambdascope.desktop DESTINATION share/applications)
  install(FILES packaging/flambdascope.svg DESTINATION share/icons/hicolor/scalable/apps)
  install(FILES packaging/flambdascope.xml DESTINATION share/mime/packages)
endif()
if(FLAMBDASCOPE_PAGE)
  install(FILES ${FLAMBDASCOPE_PAGE} DESTINATION share/flambdascope RENAME flambdascope.html OPTIONAL)
endif()

# The core, as Flambdascope::core. Its own copies of fmt and robin-map stay out of the way of the system's.
install(TARGETS flambdascope_core fmt ARCHIVE DESTINATION lib/flambdascope)
install(DIRECTORY core/ DESTINATION include/flambdascope FILES_MATCHING PATTERN *.h PATTERN *.inc PATTERN driver EXCLUDE)
install(DIRECTORY ${robin_map_SOURCE_DIR}/include/tsl ${fmt_SOURCE_DIR}/include/fmt DESTINATION include/flambdascope)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(FlambdascopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES packaging/FlambdascopeConfig.cmake ${PROJECT_BINARY_DIR}/FlambdascopeConfigVersion.cmake
        DESTINATION lib/cmake/Flambdascope)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME flambdascope)
set(CPACK_PACKAGE_FILE_NAME flambdascope-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Flambdascope maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "step through Flambda 2's optimisation of OCaml programs")
set(CPACK_PACKAGE_DESCRIPTION "A desktop app, a command line and a one-file web app that show each step of
closure conversion and simplification, and why it was taken. OCaml's front end
is included.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
