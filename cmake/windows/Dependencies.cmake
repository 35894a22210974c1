# The libraries that scripts/lib/windows.sh has built, and what every Windows program needs.
include(${PROJECT_SOURCE_DIR}/build/windows-libraries/Libraries.cmake)
find_package(Threads REQUIRED)
enable_language(RC)

include_directories(SYSTEM ${CMAKE_CURRENT_LIST_DIR}/include)
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
# GCC does not align the stack for AVX on Windows, yet spills registers there as if it had.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move>)
add_link_options(-Wl,--stack,0x800000)  # as on Linux
