# scripts/test-windows runs these, once it has built the zip that they need.
fogline_test_program(fogline_test_support nlohmann_json::nlohmann_json PkgConfig::stb)
add_dependencies(wine_tests fogline fogline-server fogline-probe)
