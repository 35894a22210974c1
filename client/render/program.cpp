#include "client/render/program.hpp"

#include <fmt/format.h>

#include <array>

#include "common/base/text.hpp"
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

constexpr std::array<std::string_view, 6> feature_names{"SHADED", "LAYER", "BANKS", "LAMPS", "NEAR", "FAINT"};

// A feature that a draw has no use for costs time and changes no pixel. Each variant costs time at the start,
// so the rarer features bring the commoner ones with them.
unsigned features_for(const Surroundings& surroundings) {
  const auto& [fog, lamps, near, faint] = surroundings;
  const bool lit = !lamps.empty();
  const bool banks = !fog.banks.empty() || (fog.shaded ? lit : fog.layer);
  const bool layer = fog.layer || banks;
  const std::array wanted{fog.shaded, layer, banks, lit, near || lit, faint && !(layer || near || lit)};
  unsigned features = 0;
  for (std::size_t bit = 0; bit < wanted.size(); ++bit) features |= unsigned{wanted[bit]} << bit;
  return features;
}

std::string stage_source(std::string_view file, GLenum stage, unsigned features) {
  std::string text =
      fmt::format("#version 330 core\n#define {}\n", stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT");
  for (std::size_t bit = 0; bit < feature_names.size(); ++bit) {
    if (features >> bit & 1) text += fmt::format("#define {}\n", feature_names[bit]);
  }
  text += fmt::format("const int max_banks = {}, max_lamps = {};\n", max_banks_per_draw, max_lamps_per_draw);
  text += fmt::format(
      "const float light_reach_m = {:f}, world_size_m = {:f}, ripple_reach = {:f}, billow_m = {:f};\n",
      light_reach_m, world_size_m, ripple_reach, billow_m);
  return text + with_includes(file);
}

// Returns the compiler's complaint, if it has one.
std::string attach_stage(GLuint program, std::string_view file, GLenum stage, unsigned features) {
  const std::string source = stage_source(file, stage, features);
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

Program::Variant::Variant(std::string_view file, unsigned features) {
  const GLuint id = program.id();
  std::string complaints = attach_stage(id, file, GL_VERTEX_SHADER, features);
  complaints += attach_stage(id, file, GL_FRAGMENT_SHADER, features);
  glLinkProgram(id);
  GLint linked = GL_FALSE;
  glGetProgramiv(id, GL_LINK_STATUS, &linked);
  if (!linked) {
    std::array<char, 512> log{};
    glGetProgramInfoLog(id, log.size(), nullptr, log.data());
    error = fmt::format(" {}: {}", file, printable(complaints + log.data()));
    return;
  }

  glUseProgram(id);
  if (const GLuint block = glGetUniformBlockIndex(id, "Frame"); block != GL_INVALID_INDEX)
    glUniformBlockBinding(id, block, frame_block_binding);
  GLint unit = 0;
  for (const char* sampler : sampler_names) {
    glUniform1i(glGetUniformLocation(id, sampler), unit++);
  }
  banks = {glGetUniformLocation(id, "bank_count"), glGetUniformLocation(id, "banks")};
  lamps = {glGetUniformLocation(id, "lamp_count"), glGetUniformLocation(id, "lamps")};
}

Program::Program(std::string_view file, std::string& errors) : file_(file), errors_(errors) {
  variant_with(0);
}

Program::Variant& Program::variant_with(unsigned features) {
  std::optional<Variant>& variant = variants_[features];
  if (!variant) errors_ += variant.emplace(file_, features).error;
  // The frame is lost, and will be reported. Until then the plain variant keeps OpenGL's state valid.
  return variant->error.empty() ? *variant : *variants_[0];
}

GLuint Program::use(const Surroundings& surroundings) {
  const auto& [fog, lamps, near, faint] = surroundings;
  Variant& variant = variant_with(features_for(surroundings));
  glUseProgram(variant.program.id());

  std::vector<glm::vec4> pairs;
  for (const DrawnBank& bank : std::span(fog.banks).first(std::min(fog.banks.size(), max_banks_per_draw))) {
    pairs.insert(pairs.end(),
                 {glm::vec4(bank.centre, bank.radius_m), glm::vec4(bank.density, bank.reach_m, 0, 0)});
  }
  variant.banks.set(std::exchange(pairs, {}));
  for (const Lamp& lamp : std::span(lamps).first(std::min(lamps.size(), max_lamps_per_draw))) {
    pairs.insert(pairs.end(), {glm::vec4(lamp.position, 0), glm::vec4(lamp.color, 0)});
  }
  variant.lamps.set(std::move(pairs));
  return variant.program.id();
}

void Program::List::set(std::vector<glm::vec4> pairs) {
  if (pairs == values) return;
  values = std::move(pairs);
  glUniform1i(count, static_cast<GLint>(values.size() / 2));
  if (!values.empty()) glUniform4fv(items, static_cast<GLsizei>(values.size()), &values.front().x);
}

}  // namespace fogline
