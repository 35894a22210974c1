fogline_library(fogline_audio fogline_client_core SDL2::SDL2)
