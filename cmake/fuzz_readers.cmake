# The libFuzzer target for the readers. It links only in a tree that ./dev fuzz-readers has configured.

add_library(reader_targets OBJECT EXCLUDE_FROM_ALL tests/readers/fuzz_readers.cpp)
target_link_libraries(reader_targets PUBLIC flambdascope_ui_model)
use_project_settings(reader_targets)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz_readers)
  target_link_libraries(fuzz_readers PRIVATE reader_targets)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
endif()
