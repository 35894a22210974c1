fogline_tests(fogline_test_support fogline_bench rapidcheck)

# Game modes that are wrong in each way that the server must refuse.
foreach(fault NO_ENTRY OTHER_VERSION NO_START)
  add_library(mode_${fault} MODULE faulty_mode.c)
  target_compile_definitions(mode_${fault} PRIVATE ${fault})
  target_link_libraries(mode_${fault} PRIVATE fogline_game_api)
  set_target_properties(mode_${fault} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(unit_tests mode_${fault})
endforeach()
