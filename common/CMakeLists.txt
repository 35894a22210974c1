add_subdirectory(fog)
add_subdirectory(console)
add_subdirectory(world)
