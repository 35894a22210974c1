add_library(fogline_game_api INTERFACE)
target_include_directories(fogline_game_api INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:include>)
