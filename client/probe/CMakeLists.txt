fogline_library(fogline_probe fogline_playback fogline_net)
target_link_libraries(fogline_probe PRIVATE nlohmann_json::nlohmann_json)
fogline_program(fogline-probe main.cpp fogline_probe)
