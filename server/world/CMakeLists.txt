fogline_library(fogline_server_world fogline_visibility fogline_protocol)
target_link_libraries(fogline_server_world PRIVATE PkgConfig::hwy)
fogline_wide(fogline_server_world)
set_source_files_properties(low_steps.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Highway has it include itself
