fogline_library(fogline_world fogline_console Threads::Threads)
