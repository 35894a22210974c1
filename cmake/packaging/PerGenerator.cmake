# CPack reads this before each kind of package. With DESTDIR set, a file can be staged outside the prefix.
unset(ENV{FOGLINE_DEBIAN_PACKAGE})
if(CPACK_GENERATOR STREQUAL "DEB")
  set(ENV{FOGLINE_DEBIAN_PACKAGE} 1)
  set(CPACK_SET_DESTDIR ON)
  set(CPACK_INSTALL_PREFIX /usr)
else()
  set(CPACK_SET_DESTDIR OFF)
endif()
