fogline_tests(fogline_test_support fogline_app nlohmann_json::nlohmann_json)
add_dependencies(window_tests fogline fogline-server fogline-probe)
add_dependencies(window_tests visibility_tests)  # which the README has users run
