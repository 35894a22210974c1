fogline_library(fogline_app fogline_ui fogline_audio fogline_service)
fogline_program(fogline main.cpp fogline_app)
add_dependencies(fogline fogline_modes)
