cmake_minimum_required(VERSION 3.25)
project(Fogline VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A multiplayer flight game in which the server enforces the fog")

option(FOGLINE_CLIENT "Build the game's client, which needs SDL2 and OpenGL" ON)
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
