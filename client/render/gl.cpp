#include "client/render/gl.hpp"

#include <glm/vec2.hpp>
#include <numeric>

namespace fogline {
namespace {

// GL takes offsets into a buffer as pointers.
const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

void describe(const Buffer& buffer, Mesh::Layout layout, GLuint first_attribute, GLuint divisor) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
  const auto stride = static_cast<GLsizei>(std::reduce(layout.begin(), layout.end()) * sizeof(float));
  GLuint attribute = first_attribute;
  std::size_t offset = 0;
  for (const int floats : layout) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, stride, buffer_offset(offset));
    glVertexAttribDivisor(attribute++, divisor);
    offset += floats * sizeof(float);
  }
}

std::vector<Texel> halved(const std::vector<Texel>& texels, int side) {
  std::vector<Texel> half;
  half.reserve(texels.size() / 4);
  for (int row = 0; row < side; row += 2) {
    for (int i = row * side; i < (row + 1) * side; i += 2) {
      const glm::ivec4 sum = glm::ivec4(texels[i]) + glm::ivec4(texels[i + 1]) +
                             glm::ivec4(texels[i + side]) + glm::ivec4(texels[i + side + 1]);
      half.emplace_back((sum + 2) >> 2);
    }
  }
  return half;
}

}  // namespace

GLuint create_gl_object(GlKind kind) {
  GLuint id = 0;
  if (kind == GlKind::buffer) glGenBuffers(1, &id);
  if (kind == GlKind::vertex_array) glGenVertexArrays(1, &id);
  if (kind == GlKind::texture) glGenTextures(1, &id);
  if (kind == GlKind::renderbuffer) glGenRenderbuffers(1, &id);
  if (kind == GlKind::framebuffer) glGenFramebuffers(1, &id);
  if (kind == GlKind::program) id = glCreateProgram();
  return id;
}

void delete_gl_object(GlKind kind, GLuint id) {
  if (kind == GlKind::buffer) glDeleteBuffers(1, &id);
  if (kind == GlKind::vertex_array) glDeleteVertexArrays(1, &id);
  if (kind == GlKind::texture) glDeleteTextures(1, &id);
  if (kind == GlKind::renderbuffer) glDeleteRenderbuffers(1, &id);
  if (kind == GlKind::framebuffer) glDeleteFramebuffers(1, &id);
  if (kind == GlKind::program) glDeleteProgram(id);
}

Mesh::Mesh(Layout vertex, Layout instance) {
  glBindVertexArray(array_.id());
  describe(vertices_, vertex, 0, 0);
  describe(instances_, instance, vertex.size(), 1);
}

void Mesh::set_indices(const std::vector<std::uint32_t>& indices) {
  glBindVertexArray(array_.id());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::span(indices).size_bytes(), indices.data(), GL_STATIC_DRAW);
  corners_ = static_cast<int>(indices.size());
  indexed_ = true;
}

int Mesh::draw_part(int first_corner, int corners) const {
  glBindVertexArray(array_.id());
  if (indexed_) {
    glDrawElements(GL_TRIANGLES, corners, GL_UNSIGNED_INT, buffer_offset(first_corner * sizeof(GLuint)));
  } else {
    glDrawArrays(GL_TRIANGLES, first_corner, corners);
  }
  return corners / 3;
}

void Mesh::fill(const Buffer& buffer, std::span<const std::byte> bytes) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
  glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_DYNAMIC_DRAW);
}

int Mesh::draw_filled_instances(int count) const {
  glBindVertexArray(array_.id());
  if (indexed_) {
    glDrawElementsInstanced(GL_TRIANGLES, corners_, GL_UNSIGNED_INT, nullptr, count);
  } else {
    glDrawArraysInstanced(GL_TRIANGLES, 0, corners_, count);
  }
  return corners_ / 3 * count;
}

Mesh quad_mesh(Mesh::Layout instance) {
  Mesh mesh({2}, instance);
  mesh.set_vertices(std::vector<glm::vec2>{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}});
  mesh.set_indices({0, 1, 2, 0, 2, 3});
  return mesh;
}

Mipmaps::Mipmaps(int texels_across, std::vector<Texel> texels) : side(texels_across) {
  levels.push_back(std::move(texels));
  for (int size = side; size > 1; size /= 2) levels.push_back(halved(levels.back(), size));
}

Texture make_texture(const Mipmaps& picture, GLint wrap) {
  Texture texture;
  glBindTexture(GL_TEXTURE_2D, texture.id());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  for (int level = 0; level < std::ssize(picture.levels); ++level) {
    const int side = picture.side >> level;
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 picture.levels[level].data());
  }
  return texture;
}

void bind_texture(Sampler sampler, const Texture& texture, GLenum target) {
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(sampler));
  glBindTexture(target, texture.id());
}

void filter_linearly(GLenum target, GLint wrap) {
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
    glTexParameteri(target, axis, wrap);
}

void bind_mipmapped(Sampler sampler, const Texture& texture, bool blend_mipmaps) {
  bind_texture(sampler, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  blend_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
}

}  // namespace fogline
