fogline_library(fogline_base glm::glm fmt::fmt tl::expected Threads::Threads ${CMAKE_DL_LIBS})
add_subdirectory(prompt)

if(WIN32)
  target_link_libraries(fogline_base PRIVATE winmm)
  # Every program gets the manifest and path_encoding_windows.cpp, which between them make all paths UTF-8.
  target_sources(fogline_base INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${PROJECT_SOURCE_DIR}/cmake/windows/resources.rc>)
  set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_link_options(fogline_base INTERFACE -Wl,--wrap=${do_in})
  set_source_files_properties(path_encoding_windows.cpp PROPERTIES COMPILE_DEFINITIONS fogline_widen=__wrap_${do_in})
endif()
