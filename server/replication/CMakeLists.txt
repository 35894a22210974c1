fogline_library(fogline_replication fogline_server_world)
target_link_libraries(fogline_replication PRIVATE PkgConfig::hwy)
# The vectors of Arm's SVE have no fixed size, so no struct can hold one. NEON serves instead.
target_compile_definitions(fogline_replication PRIVATE
  "$<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},aarch64>:HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)>")
