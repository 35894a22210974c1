# Compiler settings, the build tree's layout, and the functions that make a folder into a target.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# The build tree has the shape of an installation, so programs find their files the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/fogline)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/share/fogline SYMBOLIC)

# Server and client must compute the same terrain and flight, so no fused multiply-add.
add_compile_options(-ffp-contract=off -fno-math-errno
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>")

set(FOGLINE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")
if(FOGLINE_SANITIZE)
  add_compile_options(-fsanitize=${FOGLINE_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${FOGLINE_SANITIZE})
endif()

# The current folder's sources, but for programs' *main.cpp, as a library that links the other arguments.
function(fogline_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/fogline>)
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

function(fogline_program name main)
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# The current folder's *_test.cpp as one GoogleTest program, whose tests carry the folder's name as a label.
function(fogline_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME label)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${label}_tests ${sources})
  target_link_libraries(${label}_tests PRIVATE GTest::gmock_main ${ARGN})
  # Optimising assertions costs more compile time than it saves in running them.
  target_compile_options(${label}_tests PRIVATE -O0)
  set_target_properties(${label}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${label}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${label} TIMEOUT 300)
endfunction()
