if(FOGLINE_CLIENT)
  add_subdirectory(render)
endif()
