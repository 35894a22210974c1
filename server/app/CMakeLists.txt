fogline_library(fogline_service fogline_admin fogline_net)
fogline_program(fogline-server main.cpp fogline_service)
add_dependencies(fogline-server fogline_modes)
