cmake_minimum_required(VERSION 3.25)
project(Fogline VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A multiplayer flight game in which the server enforces the fog")

set(FOGLINE_CLIENT AUTO CACHE STRING "Build the game's client: ON, OFF, or AUTO if SDL2 and libraqm are installed")
set(FOGLINE_TESTS AUTO CACHE STRING "Build the tests and benchmarks: ON, OFF, or AUTO for what can be built")

# It picks a folder in cmake/, and the sources whose names end in it.
string(TOLOWER ${CMAKE_SYSTEM_NAME} platform)

include(cmake/${platform}/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Wide.cmake)

add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
if(FOGLINE_TESTS)
  enable_testing()
  # Packages are made from `all`. The build preset asks for tests/all too.
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
include(cmake/${platform}/Install.cmake)
