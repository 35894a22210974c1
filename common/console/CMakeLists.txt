fogline_library(fogline_console glm::glm fmt::fmt tl::expected)
