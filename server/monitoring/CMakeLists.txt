# Only the dedicated server links this, so the game needs neither library.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
fogline_library(fogline_monitoring fogline_admin)
target_link_libraries(fogline_monitoring PRIVATE PkgConfig::httplib PkgConfig::prometheus nlohmann_json::nlohmann_json)
