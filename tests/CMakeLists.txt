add_subdirectory(bench)

if(NOT TARGET GTest::gmock_main OR NOT TARGET rapidcheck)
  message(STATUS "No tests: GoogleTest or RapidCheck is missing, and scripts/test installs them")
  return()
endif()
include(GoogleTest)
add_compile_definitions(
  FOGLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOGLINE_BUILD_DIR="${PROJECT_BINARY_DIR}"
  FOGLINE_MODE_EXTENSION="${CMAKE_SHARED_MODULE_SUFFIX}")

add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(visibility)
if(WIN32)
  return()  # tests/e2e/wine drives the Windows programs from Linux
endif()
add_subdirectory(soak)
add_subdirectory(fuzz)
add_subdirectory(e2e)
if(FOGLINE_CLIENT)
  add_subdirectory(render)
endif()
