# How the hottest loops use wide vectors.

# A function that is marked FOGLINE_WIDE is built twice: once for any processor, and once for those with AVX2 and
# BMI2. The loader chooses. Where it cannot, or under a sanitizer, the mark means nothing.
include(CheckCXXSourceCompiles)
set(FOGLINE_WIDE [[__attribute__((target_clones("arch=x86-64-v3","default")))]])
check_cxx_source_compiles("${FOGLINE_WIDE} int f() { return 0; } int main() { return f(); }" FOGLINE_HAS_CLONES)
# Clang wants the mark on every declaration too.
if(NOT FOGLINE_HAS_CLONES OR FOGLINE_SANITIZE OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(FOGLINE_WIDE "")
endif()

function(fogline_wide name)
  target_compile_definitions(${name} PRIVATE "FOGLINE_WIDE=${FOGLINE_WIDE}")
  # Neither changes a result. Without them GCC vectorises few loops that choose, and inlines little in PIC.
  target_compile_options(${name} PRIVATE -fno-trapping-math $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# The vectors of Arm's SVE have no fixed size, which the code that uses Highway counts on. NEON serves instead.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  target_compile_definitions(PkgConfig::hwy INTERFACE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
