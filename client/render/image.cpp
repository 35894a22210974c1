#include "client/render/image.hpp"

#include <glad/gl.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace fogline {

Image read_frame(glm::ivec2 size) {
  static_assert(sizeof(Rgb) == 3);
  Image image{size, std::vector<Rgb>(static_cast<std::size_t>(size.x) * size.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, image.pixels.data());
  const auto row = [&](int y) { return image.pixels.begin() + y * size.x; };
  for (int y = 0; y < size.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
  return image;
}

Result<> write_png(const Image& image, const std::filesystem::path& path) {
  // stb's own file writer does not notice a full disk.
  std::ofstream file(path, std::ios::binary);
  const auto append = [](void* stream, void* bytes, int count) {
    static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), count);
  };
  if (file && !stbi_write_png_to_func(append, &file, image.size.x, image.size.y, 3, image.pixels.data(), 0)) {
    return fail("cannot encode {}", path.string());
  }
  if (file) file.close();
  if (!file) return fail("cannot write {}: {}", path.string(), std::generic_category().message(errno));
  return {};
}

}  // namespace fogline
