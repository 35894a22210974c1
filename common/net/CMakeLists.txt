fogline_library(fogline_net fogline_protocol)
target_link_libraries(fogline_net PRIVATE PkgConfig::enet $<$<PLATFORM_ID:Windows>:iphlpapi>)
