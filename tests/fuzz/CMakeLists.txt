add_library(fogline_fuzz_targets STATIC recording_target.cpp targets.cpp transport_targets.cpp)
target_link_libraries(fogline_fuzz_targets PUBLIC fogline_test_support)
fogline_tests(fogline_fuzz_targets)

# Other builds compile it too, so that it stays in step and the linter sees it.
add_library(fogline_fuzz_entry OBJECT main.cpp)
target_link_libraries(fogline_fuzz_entry PUBLIC fogline_fuzz_targets)
if(FOGLINE_SANITIZE MATCHES fuzzer)
  add_executable(fogline-fuzz)
  target_link_libraries(fogline-fuzz PRIVATE fogline_fuzz_entry -fsanitize=fuzzer)
  # libFuzzer cannot let go of a library's coverage counters, and modes are unloaded.
  foreach(target fogline_mode_kit freeflight dogfight hunt capture storm)
    target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()
  # Tracing the terrain's comparisons would take most of the time, and guide nothing.
  target_compile_options(fogline_world PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
