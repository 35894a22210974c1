fogline_tests(fogline_render SDL2::SDL2)
target_sources(render_tests PRIVATE studio.cpp)
