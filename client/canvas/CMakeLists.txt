pkg_check_modules(type REQUIRED IMPORTED_TARGET fontconfig freetype2 raqm)
fogline_library(fogline_canvas fogline_render PkgConfig::type)
