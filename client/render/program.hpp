// A shader program, made from one file of shaders/ that holds both its stages.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "client/render/drawn_banks.hpp"
#include "client/render/gl.hpp"

namespace fogline {

inline constexpr GLuint frame_block_binding = 0;
inline constexpr std::size_t max_lamps_per_draw = 48;
inline constexpr std::size_t max_banks_per_draw = 64;

// A shaded layer's billows rise up to this far above its top.
inline constexpr float billow_m = 60;

// The text of a file of shaders/, embedded at build time; empty if there is none.
std::string_view shader_source(std::string_view name);

// The sea's ripples are drawn this many times as far as the land's fine grain.
inline constexpr float ripple_reach = 3;

// A light as it falls on surfaces.
struct Lamp {
  vec3 position{};  // relative to the pilot
  vec3 color{};     // linear, and scaled by its strength
};

struct RegionalFog {
  bool shaded = false;
  bool layer = false;
  std::vector<DrawnBank> banks{};  // relative to the pilot
};

// What the pixels of one draw have to reckon with. They pay for nothing that is absent.
struct Surroundings {
  RegionalFog fog{};
  std::vector<Lamp> lamps{};
  bool near = false;   // enough for the finest detail
  bool faint = false;  // too faint for any
};

class Program {
 public:
  // The file is compiled with VERTEX and then FRAGMENT defined, and may `#include "NAME"` another. The plain
  // variant is compiled at once, and the others when first used, which the renderer's rehearsal sees to. What
  // the driver refuses is appended to `errors`, which must outlive this.
  Program(std::string_view file, std::string& errors);

  // Makes the right variant current, and returns it.
  GLuint use(const Surroundings& surroundings);

 private:
  // A uniform array of pairs, and its count.
  struct List {
    GLint count = -1;
    GLint items = -1;
    std::vector<glm::vec4> values{};

    void set(std::vector<glm::vec4> pairs);
  };
  struct Variant {
    Variant(std::string_view file, unsigned features);

    GlObject<GlKind::program> program;
    std::string error;
    List banks;
    List lamps;
  };

  Variant& variant_with(unsigned features);

  std::string file_;
  std::string& errors_;
  std::array<std::optional<Variant>, 64> variants_;  // by their features' bits
};

}  // namespace fogline
