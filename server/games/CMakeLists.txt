# Modes see only the game header, never the server.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_library(fogline_mode_kit STATIC arena.cpp combat.cpp)
target_include_directories(fogline_mode_kit PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(fogline_mode_kit PUBLIC fogline_game_api glm::glm fmt::fmt)

add_custom_target(fogline_modes)
foreach(mode freeflight dogfight hunt capture storm)
  add_library(${mode} MODULE ${mode}.cpp)
  target_link_libraries(${mode} PRIVATE fogline_mode_kit)
  set_target_properties(${mode} PROPERTIES PREFIX "")
  add_dependencies(fogline_modes ${mode})
endforeach()
