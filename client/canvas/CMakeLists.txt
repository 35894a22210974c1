fogline_library(fogline_canvas fogline_render PkgConfig::type)
