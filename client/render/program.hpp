// A shader program, made from one file of shaders/ that holds both its stages.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "client/render/gl.hpp"
#include "common/fog/fog.hpp"

namespace fogline {

inline constexpr GLuint frame_block_binding = 0;
inline constexpr std::size_t max_lamps_per_draw = 64;

// The text of a file of shaders/, embedded at build time; empty if there is none.
std::string_view shader_source(std::string_view name);

// A light as it falls on surfaces.
struct Lamp {
  vec3 position{};
  vec3 color{};  // linear, and scaled by its strength
};

class Program {
 public:
  // The file is compiled with VERTEX and then FRAGMENT defined, and may `#include "NAME"` another. What the
  // driver refuses is appended to `errors`.
  Program(std::string_view file, std::string& errors);

  void use() const { glUseProgram(program_.id()); }
  GLint uniform(const char* name) const { return glGetUniformLocation(program_.id(), name); }

  // What the next draws loop over for each pixel, with positions relative to the camera. The program must be
  // in use.
  void set_banks(std::span<const FogBank> banks);
  void set_lamps(std::span<const Lamp> lamps);

 private:
  struct List {
    GLint count = -1;
    GLint items = -1;
    std::vector<glm::vec4> values{};

    void set(std::vector<glm::vec4> pairs);
  };

  GlObject<GlKind::program> program_;
  List banks_;
  List lamps_;
};

}  // namespace fogline
