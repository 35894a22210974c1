#include "client/render/program.hpp"

#include <fmt/core.h>

#include <array>

#include "common/console/text.hpp"
#include "common/fog/fog_field.hpp"
#include "common/world/world.hpp"

namespace fogline {
namespace {

std::string with_includes(std::string_view file) {
  constexpr std::string_view directive = "#include \"";
  std::string text(shader_source(file));
  for (auto start = text.find(directive); start != std::string::npos; start = text.find(directive, start)) {
    const std::size_t name = start + directive.size();
    const std::size_t end = text.find('"', name);
    text.replace(start, end + 1 - start, shader_source(text.substr(name, end - name)));
  }
  return text;
}

std::string stage_source(std::string_view file, GLenum stage) {
  return fmt::format(
      "#version 330 core\n#define {}\nconst int max_banks = {};\nconst int max_lamps = {};\n"
      "const float light_reach_m = float({});\nconst float world_size_m = float({});\n{}",
      stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT", max_fog_banks, max_lamps_per_draw, light_reach_m,
      world_size_m, with_includes(file));
}

// Returns the compiler's complaint, if it has one.
std::string attach_stage(GLuint program, std::string_view file, GLenum stage) {
  const std::string source = stage_source(file, stage);
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::array<char, 512> log{};
  if (!compiled) glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return log.data();
}

}  // namespace

Program::Program(std::string_view file, std::string& errors) {
  const GLuint id = program_.id();
  std::string complaints = attach_stage(id, file, GL_VERTEX_SHADER);
  complaints += attach_stage(id, file, GL_FRAGMENT_SHADER);
  glLinkProgram(id);
  GLint linked = GL_FALSE;
  glGetProgramiv(id, GL_LINK_STATUS, &linked);
  if (!linked) {
    std::array<char, 512> log{};
    glGetProgramInfoLog(id, log.size(), nullptr, log.data());
    errors += fmt::format(" {}: {}", file, printable(complaints + log.data()));
    return;
  }

  use();
  glUniformBlockBinding(id, glGetUniformBlockIndex(id, "Frame"), frame_block_binding);
  GLint unit = 0;
  for (const char* sampler : {"height_map", "shape_map", "cover_map", "noise_map"}) {
    glUniform1i(uniform(sampler), unit++);
  }
  banks_ = {uniform("bank_count"), uniform("banks")};
  lamps_ = {uniform("lamp_count"), uniform("lamps")};
}

void Program::set_banks(std::span<const FogBank> banks) {
  std::vector<glm::vec4> pairs;
  for (const FogBank& bank : banks.first(std::min(banks.size(), max_fog_banks))) {
    pairs.insert(pairs.end(), {glm::vec4(bank.centre, bank.radius_m), glm::vec4(bank.density)});
  }
  banks_.set(std::move(pairs));
}

void Program::set_lamps(std::span<const Lamp> lamps) {
  std::vector<glm::vec4> pairs;
  for (const Lamp& lamp : lamps.first(std::min(lamps.size(), max_lamps_per_draw))) {
    pairs.insert(pairs.end(), {glm::vec4(lamp.position, 0), glm::vec4(lamp.color, 0)});
  }
  lamps_.set(std::move(pairs));
}

void Program::List::set(std::vector<glm::vec4> pairs) {
  if (pairs == values) return;
  values = std::move(pairs);
  glUniform1i(count, static_cast<GLint>(values.size() / 2));
  if (!values.empty()) glUniform4fv(items, static_cast<GLsizei>(values.size()), &values.front().x);
}

}  // namespace fogline
