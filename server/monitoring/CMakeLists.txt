# Only the dedicated server links this, so the game needs neither library.
fogline_library(fogline_monitoring fogline_admin)
target_link_libraries(fogline_monitoring PRIVATE PkgConfig::httplib PkgConfig::prometheus nlohmann_json::nlohmann_json)
