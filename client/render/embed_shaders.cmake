# Writes OUTPUT, a C++ file that defines shader_source() over the files in SHADERS.
set(code "#include \"client/render/program.hpp\"\n\n")
string(APPEND code "std::string_view fogline::shader_source(std::string_view name) {\n")
foreach(shader IN LISTS SHADERS)
  cmake_path(GET shader FILENAME name)
  file(READ ${shader} text)
  string(APPEND code "  if (name == \"${name}\") return R\"glsl(${text})glsl\";\n")
endforeach()
file(WRITE ${OUTPUT} "${code}  return {};\n}\n")
