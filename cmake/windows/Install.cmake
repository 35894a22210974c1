# The zip for Windows. The programs stand at its top, and look in lib/fogline and share beside them.
install(TARGETS fogline fogline-server fogline-probe DESTINATION .)
install(IMPORTED_RUNTIME_ARTIFACTS fribidi RUNTIME DESTINATION .)
install(TARGETS freeflight dogfight hunt capture storm DESTINATION lib/fogline)
install(DIRECTORY configs/ DESTINATION share/fogline PATTERN agones EXCLUDE)
install(FILES server/api/fogline_game.h DESTINATION include)
install(FILES README.md CHANGELOG.md DESTINATION .)
install(DIRECTORY docs DESTINATION .)

set(fonts /usr/share/fonts/truetype)
install(FILES ${fonts}/play/Play-Regular.ttf ${fonts}/play/Play-Bold.ttf ${fonts}/dejavu/DejaVuSans.ttf
  ${fonts}/dejavu/DejaVuSans-Bold.ttf DESTINATION share/fonts)

# Debian's notice for each library and font, and the licences that those refer to by their place on a Debian system.
install(FILES cmake/windows/NOTICE.txt DESTINATION licences)
file(GLOB source_packages RELATIVE ${PROJECT_SOURCE_DIR}/build/windows-sources build/windows-sources/[a-z]*)
list(REMOVE_ITEM source_packages googletest rapidcheck)
foreach(package ${source_packages})
  install(FILES build/windows-sources/${package}/debian/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()
foreach(package libasio-dev libcli11-dev libexpected-dev libglm-dev libspdlog-dev libstb-dev nlohmann-json3-dev
    python3-glad fonts-play fonts-dejavu-core mingw-w64-common gcc-mingw-w64-base)
  string(REGEX REPLACE "^lib|^python3-|-(dev|core|common|base)$" "" name ${package})
  install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${name}.txt)
endforeach()
foreach(licence Apache-2.0 Artistic CC0-1.0 GFDL-1.2 GPL-2 GPL-3 LGPL-2 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION licences/common-licenses RENAME ${licence}.txt)
endforeach()
# The LGPL asks that the source come with the library.
install(DIRECTORY build/windows-sources/fribidi/ DESTINATION licences/fribidi-source
  REGEX "fribidi/(test|\\.pc)$" EXCLUDE)
install(FILES cmake/windows/libraries/CMakeLists.txt DESTINATION licences/fribidi-source RENAME fogline-build.cmake)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME fogline-${PROJECT_VERSION}-windows)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
include(CPack)
