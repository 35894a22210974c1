# Installation and packages. The components are server, client, common (what both need) and dev.
include(CMakePackageConfigHelpers)
set(packaging ${PROJECT_SOURCE_DIR}/cmake/packaging)

# The programs look in ../lib/fogline and ../share/fogline, so these folders are the same under any prefix.
install(TARGETS fogline-server fogline-probe DESTINATION bin COMPONENT server)
install(FILES ${packaging}/fogline-server.service ${packaging}/fogline-config.socket
  ${packaging}/fogline-config@.service DESTINATION lib/systemd/system COMPONENT server)
install(TARGETS freeflight dogfight hunt capture storm DESTINATION lib/fogline COMPONENT common)
install(DIRECTORY configs/ DESTINATION share/fogline COMPONENT common)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/fogline COMPONENT common)
install(DIRECTORY docs DESTINATION share/doc/fogline COMPONENT common)
if(FOGLINE_CLIENT)
  install(TARGETS fogline DESTINATION bin COMPONENT client)
  install(FILES ${packaging}/fogline.desktop DESTINATION share/applications COMPONENT client)
  install(FILES ${packaging}/fogline.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT client)
endif()

# find_package(Fogline) gives Fogline::fog, Fogline::visibility and Fogline::game_api.
foreach(library fog visibility game_api)
  set_target_properties(fogline_${library} PROPERTIES EXPORT_NAME ${library} POSITION_INDEPENDENT_CODE ON)
  install(TARGETS fogline_${library} EXPORT Fogline DESTINATION lib COMPONENT dev)
endforeach()
install(DIRECTORY common/fog DESTINATION include/fogline/common COMPONENT dev FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY server/visibility DESTINATION include/fogline/server COMPONENT dev FILES_MATCHING PATTERN *.hpp)
install(FILES shaders/fog.glsl DESTINATION include/fogline/shaders COMPONENT dev)
install(FILES server/api/fogline_game.h DESTINATION include COMPONENT dev)
install(EXPORT Fogline NAMESPACE Fogline:: FILE FoglineTargets.cmake DESTINATION lib/cmake/Fogline COMPONENT dev)
write_basic_package_version_file(FoglineConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${packaging}/FoglineConfig.cmake ${PROJECT_BINARY_DIR}/FoglineConfigVersion.cmake
  DESTINATION lib/cmake/Fogline COMPONENT dev)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME fogline)
set(CPACK_PACKAGE_CONTACT "The Fogline maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME fogline)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game.")
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server and its systemd unit.")
set(CPACK_DEBIAN_COMMON_DESCRIPTION "Game modes, maps, fog presets and the manual.")
set(CPACK_DEBIAN_DEV_DESCRIPTION "The game modes' header, and the fog model and visibility gate as libraries.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS
  "fogline-common (= ${PROJECT_VERSION}), fonts-play, fonts-dejavu-core, libgl1, libegl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "fonts-noto-cjk | fonts-wqy-microhei")
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS "fogline-common (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS libglm-dev)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
  ${packaging}/conffiles ${packaging}/postinst ${packaging}/prerm ${packaging}/postrm)

# Only the Debian package owns a file in /etc, and as a conffile it survives upgrades. It holds passwords.
install(CODE "
  if(DEFINED ENV{FOGLINE_DEBIAN_PACKAGE})
    file(INSTALL ${PROJECT_SOURCE_DIR}/configs/server.cfg DESTINATION /etc/fogline PERMISSIONS OWNER_READ OWNER_WRITE)
  endif()" COMPONENT server)
set(CPACK_PROJECT_CONFIG_FILE ${packaging}/PerGenerator.cmake)
include(CPack)
