fogline_library(fogline_console fogline_base)
target_link_libraries(fogline_console PRIVATE CLI11::CLI11 spdlog::spdlog fogline_prompt)
set_source_files_properties(flags.cpp PROPERTIES COMPILE_DEFINITIONS FOGLINE_VERSION="${PROJECT_VERSION}")
