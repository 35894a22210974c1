fogline_library(fogline_admin fogline_recorder fogline_net)
target_link_libraries(fogline_admin PRIVATE asio::asio nlohmann_json::nlohmann_json)
target_compile_definitions(fogline_admin PRIVATE FOGLINE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(rcon.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Asio brings in the system's macros
