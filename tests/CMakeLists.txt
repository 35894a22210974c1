add_subdirectory(bench)

# A machine that is set up only to play has no test libraries, and still builds the programs.
if(FOGLINE_TESTS STREQUAL "AUTO")
  find_package(GTest CONFIG QUIET)
  find_package(rapidcheck CONFIG QUIET)
  if(NOT GTest_FOUND OR NOT rapidcheck_FOUND)
    message(STATUS "No tests: GoogleTest or RapidCheck is missing, and scripts/test installs them")
    return()
  endif()
endif()
find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)
add_compile_definitions(
  FOGLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOGLINE_BUILD_DIR="${PROJECT_BINARY_DIR}")

add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(visibility)
if(FOGLINE_CLIENT)
  add_subdirectory(render)
endif()
