fogline_library(fogline_bench fogline_admin fogline_playback)
target_link_libraries(fogline_bench PRIVATE PkgConfig::enet fogline_net)
fogline_program(fogline-bench main.cpp fogline_bench)
add_dependencies(fogline-bench fogline_modes)
