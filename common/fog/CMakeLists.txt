fogline_library(fogline_fog glm::glm)
