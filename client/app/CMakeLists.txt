fogline_library(fogline_app fogline_ui fogline_audio fogline_service)
fogline_program(fogline main.cpp fogline_app)
set_target_properties(fogline PROPERTIES WIN32_EXECUTABLE ON)  # it opens no console there
add_dependencies(fogline fogline_modes)
