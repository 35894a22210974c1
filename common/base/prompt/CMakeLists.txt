# A target of its own, so that only a program with a console needs libedit.
fogline_library(fogline_prompt fogline_base)
target_link_libraries(fogline_prompt PRIVATE $<TARGET_NAME_IF_EXISTS:PkgConfig::edit>)
