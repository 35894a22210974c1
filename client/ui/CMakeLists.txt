pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_file(FOGLINE_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF
  dejavu-sans-fonts REQUIRED)

# Debian ships ImGui's back ends as sources among its documentation. Where that is stripped, scripts/setup
# unpacks the package into build/imgui.
set(back_end_folders "")
foreach(root "" ${PROJECT_SOURCE_DIR}/build/imgui)
  foreach(folder examples/backends backends examples)
    list(APPEND back_end_folders ${root}/usr/share/doc/libimgui-dev/${folder})
  endforeach()
endforeach()
find_file(IMGUI_SDL_SOURCE NAMES imgui_impl_sdl2.cpp imgui_impl_sdl.cpp PATHS ${back_end_folders} REQUIRED)
find_file(IMGUI_GL_SOURCE imgui_impl_opengl3.cpp PATHS ${back_end_folders} REQUIRED)
add_library(imgui_back_ends STATIC ${IMGUI_SDL_SOURCE} ${IMGUI_GL_SOURCE})
list(TRANSFORM imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE back_end_headers)
target_include_directories(imgui_back_ends SYSTEM PUBLIC ${back_end_headers})
target_link_libraries(imgui_back_ends PUBLIC PkgConfig::imgui SDL2::SDL2 ${CMAKE_DL_LIBS})
target_compile_options(imgui_back_ends PRIVATE -w)

fogline_library(fogline_ui fogline_client_core fogline_discovery fogline_render imgui_back_ends)
target_compile_definitions(fogline_ui PRIVATE FOGLINE_FONT="${FOGLINE_FONT}")
