fogline_library(fogline_protocol fogline_fog fogline_world PkgConfig::sodium)
