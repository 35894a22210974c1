add_library(fogline_fuzz_targets STATIC targets.cpp)
target_link_libraries(fogline_fuzz_targets PUBLIC fogline_test_support)
fogline_tests(fogline_fuzz_targets)

# Other builds compile it too, so that it stays in step and the linter sees it.
add_library(fogline_fuzz_entry OBJECT main.cpp)
target_link_libraries(fogline_fuzz_entry PUBLIC fogline_fuzz_targets)
if(FOGLINE_SANITIZE MATCHES fuzzer)
  add_executable(fogline-fuzz)
  target_link_libraries(fogline-fuzz PRIVATE fogline_fuzz_entry -fsanitize=fuzzer)
  set_target_properties(fogline-fuzz PROPERTIES ENABLE_EXPORTS ON)  # the modes call its coverage hooks
endif()
