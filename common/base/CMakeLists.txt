fogline_library(fogline_base glm::glm fmt::fmt tl::expected Threads::Threads ${CMAKE_DL_LIBS})
