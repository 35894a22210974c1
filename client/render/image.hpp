// A frame read back from OpenGL, for screenshots and tests.
#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "common/base/result.hpp"

namespace fogline {

using Rgb = glm::vec<3, std::uint8_t>;

struct Image {
  glm::ivec2 size{};
  std::vector<Rgb> pixels{};  // in rows from the top

  Rgb at(int x, int y) const { return pixels[y * size.x + x]; }
};

// What has been drawn into the default framebuffer since the last swap.
Image read_frame(glm::ivec2 size);

Result<> write_png(const Image& image, const std::filesystem::path& path);

}  // namespace fogline
