find_program(GLAD_PROGRAM glad REQUIRED)

# Without --reproducible, glad downloads the OpenGL specification.
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions GL_KHR_debug
    --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader")
add_library(fogline_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(fogline_glad SYSTEM PUBLIC ${glad_dir}/include)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl)
add_custom_command(OUTPUT shader_sources.cpp
  COMMAND ${CMAKE_COMMAND} "-DSHADERS=${shaders}" -DOUTPUT=shader_sources.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake
  COMMENT "Embedding the shaders" VERBATIM)

fogline_library(fogline_render fogline_client_core fogline_glad PkgConfig::stb)
target_sources(fogline_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shader_sources.cpp)
