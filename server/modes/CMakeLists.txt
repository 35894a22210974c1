fogline_library(fogline_mode_host fogline_players fogline_game_api ${CMAKE_DL_LIBS})
