find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
include(GoogleTest)
add_compile_definitions(
  FOGLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOGLINE_BUILD_DIR="${PROJECT_BINARY_DIR}")

add_subdirectory(unit)
if(FOGLINE_CLIENT)
  add_subdirectory(render)
endif()
