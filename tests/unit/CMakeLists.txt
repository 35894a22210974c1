fogline_tests(fogline_test_support fogline_bench rapidcheck)

function(fogline_test_mode name source)
  add_library(${name} MODULE ${source})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(unit_tests ${name})
endfunction()

# Game modes that are wrong in each way that the server must refuse.
foreach(fault NO_ENTRY OTHER_VERSION NO_START)
  fogline_test_mode(mode_${fault} faulty_mode.c)
  target_compile_definitions(mode_${fault} PRIVATE ${fault})
  target_link_libraries(mode_${fault} PRIVATE fogline_game_api)
endforeach()

# Two builds of one mode. The loader can never unload the first.
foreach(build 1 2)
  fogline_test_mode(mode_build_${build} rebuilt_mode.cpp)
  target_compile_definitions(mode_build_${build} PRIVATE BUILD="${build}")
  target_link_libraries(mode_build_${build} PRIVATE fogline_game_api)
endforeach()
target_link_options(mode_build_1 PRIVATE $<$<PLATFORM_ID:Linux>:-Wl,-z,nodelete>)

# A mode that calls any import on command, and the same with a command's name that the server has.
fogline_test_mode(workshop workshop_mode.cpp)
target_compile_definitions(workshop PRIVATE COMMAND="call")
target_link_libraries(workshop PRIVATE fogline_game_api)
fogline_test_mode(usurper workshop_mode.cpp)
target_compile_definitions(usurper PRIVATE COMMAND="spawn")
target_link_libraries(usurper PRIVATE fogline_game_api)

fogline_test_mode(sudden_death sudden_death_mode.c)
target_link_libraries(sudden_death PRIVATE fogline_game_api)

# It sees only the released header beside it.
fogline_test_mode(survey ../data/0.1.0/mode/survey.c)
