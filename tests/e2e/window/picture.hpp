// A screenshot that a running game has taken.
#pragma once

#include <stb_image.h>

#include <glm/vec3.hpp>
#include <memory>
#include <string>

#include "tests/support/process.hpp"

namespace fogline {

struct Picture {
  Picture(Process& game, const std::string& path) {
    game.ask("screenshot " + path);
    pixels.reset(stbi_load(path.c_str(), &width, &height, nullptr, 3));
  }

  glm::ivec3 centre() const {
    const stbi_uc* pixel = &pixels.get()[(height / 2 * width + width / 2) * 3];
    return {pixel[0], pixel[1], pixel[2]};
  }

  int width = 0;
  int height = 0;
  std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{nullptr, stbi_image_free};
};

}  // namespace fogline
