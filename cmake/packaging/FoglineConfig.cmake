include(CMakeFindDependencyMacro)
find_dependency(glm CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/FoglineTargets.cmake)
