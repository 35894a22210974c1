fogline_library(fogline_visibility fogline_fog)
fogline_wide(fogline_visibility)
# These let `min` and `max` be one instruction each, in a loop that sees only finite numbers.
set_source_files_properties(bank_list.cpp PROPERTIES COMPILE_OPTIONS "-ffinite-math-only;-fno-signed-zeros")
