cmake_minimum_required(VERSION 3.25)
project(Fogline VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A multiplayer flight game in which the server enforces the fog")

set(FOGLINE_CLIENT AUTO CACHE STRING "Build the game's client: ON, OFF, or AUTO if SDL2 and libraqm are installed")
set(FOGLINE_TESTS AUTO CACHE STRING "Build the tests and benchmarks: ON, OFF, or AUTO for what can be built")

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
if(FOGLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Install.cmake)
