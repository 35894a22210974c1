# Fogline's libraries for Windows, built from the Debian source packages that scripts/lib/windows.sh unpacks into
# SOURCES. The result is Libraries.cmake, which gives them the names that they have in a Linux build.
cmake_minimum_required(VERSION 3.25)
project(FoglineLibraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG -w")
set(generated ${PROJECT_BINARY_DIR}/include)

function(publish target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY published ${target})
endfunction()

# A static library of the files that match FILES. The patterns and INCLUDE are within the source package FROM.
function(library target name)
  cmake_parse_arguments(PARSE_ARGV 2 its "" "FROM" "FILES;INCLUDE;DEFINE;LINK")
  list(TRANSFORM its_FILES PREPEND ${SOURCES}/${its_FROM}/)
  list(TRANSFORM its_INCLUDE PREPEND ${SOURCES}/${its_FROM}/)
  file(GLOB files ${its_FILES})
  add_library(${target} STATIC ${files})
  target_include_directories(${target} PUBLIC ${its_INCLUDE} ${generated})
  target_compile_definitions(${target} PUBLIC ${its_DEFINE})
  target_link_libraries(${target} PUBLIC ${its_LINK})
  publish(${target} ${name})
endfunction()

# Headers that serve any system. They are linked into a folder of their own, since /usr/include holds glibc's too.
function(headers target name)
  file(MAKE_DIRECTORY ${generated})
  foreach(header ${ARGN})
    cmake_path(GET header FILENAME link)
    file(CREATE_LINK ${header} ${generated}/${link} SYMBOLIC)
  endforeach()
  add_library(${target} INTERFACE)
  target_include_directories(${target} INTERFACE ${generated})
  publish(${target} ${name})
endfunction()

headers(glm glm::glm /usr/include/glm)
headers(spdlog spdlog::spdlog /usr/include/spdlog)
headers(cli11 CLI11::CLI11 /usr/include/CLI)
headers(json nlohmann_json::nlohmann_json /usr/include/nlohmann)
headers(expected tl::expected /usr/include/tl)
headers(asio asio::asio /usr/include/asio /usr/include/asio.hpp)
target_link_libraries(asio INTERFACE ws2_32 mswsock)
headers(httplib PkgConfig::httplib ${SOURCES}/cpp-httplib/httplib.h)
target_link_libraries(httplib INTERFACE ws2_32)

library(fmt fmt::fmt FROM fmtlib FILES src/format.cc INCLUDE include)
library(enet PkgConfig::enet FROM enet FILES *.c INCLUDE include LINK ws2_32 winmm)
library(hwy PkgConfig::hwy FROM highway FILES hwy/targets.cc hwy/per_target.cc INCLUDE .)
library(zstd PkgConfig::zstd FROM libzstd FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c INCLUDE lib
  DEFINE ZSTD_DISABLE_ASM)
# zstd inlines a copy of its search for each of its settings, which takes minutes to compile.
target_compile_definitions(zstd PRIVATE ZSTD_NO_INLINE)

library(prometheus PkgConfig::prometheus FROM prometheus-cpp FILES core/src/*.cc core/src/detail/*.cc
  INCLUDE core/include)
set_target_properties(prometheus PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
file(CONFIGURE OUTPUT ${generated}/prometheus/detail/core_export.h CONTENT "#define PROMETHEUS_CPP_CORE_EXPORT\n")

library(sodium PkgConfig::sodium FROM libsodium INCLUDE src/libsodium/include DEFINE SODIUM_STATIC
  FILES src/libsodium/*/*.c src/libsodium/*/*/*.c src/libsodium/*/*/*/*.c)
target_include_directories(sodium PRIVATE ${SOURCES}/libsodium/src/libsodium/include/sodium)
target_compile_definitions(sodium PRIVATE CONFIGURED NATIVE_LITTLE_ENDIAN HAVE_TI_MODE)
configure_file(${SOURCES}/libsodium/builds/msvc/version.h ${SOURCES}/libsodium/src/libsodium/include/sodium COPYONLY)

file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>\n")
file(CREATE_LINK /usr/include/stb/stb_image_write.h ${generated}/stb_image_write.h SYMBOLIC)
library(stb PkgConfig::stb)
target_sources(stb PRIVATE ${PROJECT_BINARY_DIR}/stb.c)

# Text. FreeType gets only the modules for TrueType and OpenType outlines.
library(freetype freetype FROM freetype INCLUDE include
  FILES src/base/ftbase.c src/base/ftinit.c src/base/ftbitmap.c src/base/ftmm.c src/base/ftdebug.c
  builds/windows/ftsystem.c src/autofit/autofit.c src/truetype/truetype.c src/cff/cff.c src/psaux/psaux.c
  src/psnames/psnames.c src/pshinter/pshinter.c src/sfnt/sfnt.c src/smooth/smooth.c src/gzip/ftgzip.c)
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H=<freetype_modules.h>)
configure_file(freetype_modules.txt ${generated}/freetype_modules.h COPYONLY)

library(harfbuzz harfbuzz FROM harfbuzz FILES src/harfbuzz.cc INCLUDE src LINK freetype)
target_compile_definitions(harfbuzz PRIVATE HAVE_FREETYPE HB_MINI HB_LEAN)
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti)

# FriBiDi is under the LGPL, so it stays a DLL that a user can replace.
file(GLOB fribidi_files ${SOURCES}/fribidi/lib/*.c)
add_library(fribidi SHARED ${fribidi_files})
target_include_directories(fribidi PUBLIC ${SOURCES}/fribidi/lib)
target_compile_definitions(fribidi PUBLIC DONT_HAVE_FRIBIDI_CONFIG_H
  PRIVATE HAVE_STDLIB_H HAVE_STRING_H STDC_HEADERS HAVE_STRINGIZE)
publish(fribidi fribidi)

library(raqm PkgConfig::type FROM raqm FILES src/raqm.c INCLUDE src LINK harfbuzz freetype fribidi)

foreach(part SHARED TEST RENDER POWER LOCALE MISC OPENGLES VULKAN OFFSCREEN)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
set(SDL2_DISABLE_INSTALL ON CACHE BOOL "")
add_subdirectory(${SOURCES}/libsdl2 sdl)
target_compile_definitions(SDL2-static INTERFACE SDL_MAIN_HANDLED)
publish(SDL2-static SDL2::SDL2)
publish(sdl-build-options sdl-build-options)

library(gmock GTest::gmock_main FROM googletest INCLUDE googletest/include googlemock/include googletest googlemock
  FILES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc
  DEFINE GTEST_HAS_POSIX_RE=1)
target_sources(gmock PRIVATE posix_regex/regex.cpp)
target_include_directories(gmock PUBLIC posix_regex)
library(rapidcheck rapidcheck FROM rapidcheck FILES src/*.cpp src/*/*.cpp src/*/*/*.cpp
  INCLUDE include extras/gtest/include)
set_target_properties(rapidcheck PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
foreach(target gmock rapidcheck)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

get_property(published GLOBAL PROPERTY published)
export(TARGETS ${published} FILE Libraries.cmake)
