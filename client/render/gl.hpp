// Move-only owners of OpenGL objects, and the few ways in which the renderer fills them.
#pragma once

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace fogline {

enum class GlKind : std::uint8_t { buffer, vertex_array, texture, renderbuffer, framebuffer, program };

GLuint create_gl_object(GlKind kind);
void delete_gl_object(GlKind kind, GLuint id);

template <GlKind Kind>
class GlObject {
 public:
  GlObject() : id_(create_gl_object(Kind)) {}
  GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~GlObject() { delete_gl_object(Kind, id_); }

  GLuint id() const { return id_; }

 private:
  GLuint id_;
};

using Buffer = GlObject<GlKind::buffer>;
using Texture = GlObject<GlKind::texture>;

// Triangles whose vertices, and instances if any, are structs of floats. A layout lists how many floats each
// attribute has; the instances' attributes are numbered after the vertices'.
class Mesh {
 public:
  using Layout = std::initializer_list<int>;
  explicit Mesh(Layout vertex, Layout instance = {});

  template <typename Vertex>
  void set_vertices(const std::vector<Vertex>& vertices) {
    fill(vertices_, std::as_bytes(std::span(vertices)));
    if (!indexed_) corners_ = static_cast<int>(vertices.size());
  }
  void set_indices(const std::vector<std::uint32_t>& indices);

  // Each returns the number of triangles drawn.
  int draw() const { return draw_part(0, corners_); }
  int draw_part(int first_corner, int corners) const;
  template <typename Instance>
  int draw_instances(const std::vector<Instance>& instances) const {
    if (instances.empty()) return 0;
    fill(instances_, std::as_bytes(std::span(instances)));
    return draw_filled_instances(static_cast<int>(instances.size()));
  }

 private:
  static void fill(const Buffer& buffer, std::span<const std::byte> bytes);
  int draw_filled_instances(int count) const;

  GlObject<GlKind::vertex_array> array_;
  Buffer vertices_;
  Buffer indices_;
  Buffer instances_;
  int corners_ = 0;
  bool indexed_ = false;
};

// Two triangles whose corners are at -1 and 1.
Mesh quad_mesh(Mesh::Layout instance);

using Texel = glm::vec<4, std::uint8_t>;

// A square picture and all its halvings. Making one needs no GL context, so another thread can.
struct Mipmaps {
  Mipmaps() = default;
  Mipmaps(int texels_across, std::vector<Texel> texels);

  int side = 0;
  std::vector<std::vector<Texel>> levels;
};

// Each channel from 0 to 1.
inline Texel to_texel(glm::vec4 value) {
  const auto byte = [](float unit) { return std::clamp(static_cast<int>(unit * 256), 0, 255); };
  return {byte(value.x), byte(value.y), byte(value.z), byte(value.w)};
}

Texture make_texture(const Mipmaps& picture, GLint wrap);

// Texture units, named as the shaders' samplers are.
enum class Sampler : std::uint8_t {
  height_map,
  shape_map,
  cover_map,
  grain_map,
  noise_map,
  tint_map,
  haze_map,
  layer_map,
  cloud_map,
  billow_map,
  lump_map,
  sunlight_map,
  brush_map
};
inline constexpr std::array sampler_names{
    "height_map", "shape_map", "cover_map",  "grain_map", "noise_map",    "tint_map", "haze_map",
    "layer_map",  "cloud_map", "billow_map", "lump_map",  "sunlight_map", "brush_map"};

void bind_texture(Sampler sampler, const Texture& texture, GLenum target = GL_TEXTURE_2D);
// For the bound texture, which needs no mipmaps then.
void filter_linearly(GLenum target, GLint wrap);
// Also sets the filter. Blending two mipmaps doubles a software renderer's cost for each fetch.
void bind_mipmapped(Sampler sampler, const Texture& texture, bool blend_mipmaps);

}  // namespace fogline
