fogline_library(fogline_replication fogline_server_world)
target_link_libraries(fogline_replication PRIVATE PkgConfig::hwy)
fogline_wide(fogline_replication)
set_source_files_properties(drift.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Highway has it include itself
