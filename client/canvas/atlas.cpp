#include "client/canvas/atlas.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace fogline {
namespace {

struct Bitmap {
  Bitmap() = default;
  Bitmap(glm::ivec2 extent, glm::ivec2 corner) : size(extent), offset(corner), texels(extent.x * extent.y) {}

  std::uint8_t& at(int x, int y) { return texels[y * size.x + x]; }

  glm::ivec2 size{};
  glm::ivec2 offset{};
  std::vector<std::uint8_t> texels;
};

Bitmap render(const Atlas::Key& key) {
  FT_Face face = key.glyph.face;
  FT_Vector shift{key.phase * 64 / Atlas::phases, 0};
  FT_Set_Pixel_Sizes(face, 0, key.pixels);
  FT_Set_Transform(face, nullptr, &shift);
  // Light hinting moves points only up and down, so the widths that the text was shaped with still hold.
  const FT_Error error =
      FT_Load_Glyph(face, key.glyph.index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP);
  FT_Set_Transform(face, nullptr, nullptr);
  if (error != 0) return {};
  const FT_Bitmap& drawn = face->glyph->bitmap;
  Bitmap bitmap({drawn.width, drawn.rows}, {face->glyph->bitmap_left, -face->glyph->bitmap_top});
  for (int y = 0; y < bitmap.size.y && bitmap.size.x > 0; ++y)
    std::copy_n(drawn.buffer + y * drawn.pitch, bitmap.size.x, &bitmap.at(0, y));
  return bitmap;
}

// Stands for a character that no font has: a tile with a dot for each of the 21 bits of its code, so that
// no two look alike. Hexadecimal digits would be too small to tell apart.
Bitmap render_missing(char32_t code, int pixels) {
  constexpr glm::ivec2 cells{4, 6};
  const glm::ivec2 cell = glm::max(glm::ivec2(pixels / 5, pixels / 7), 1);
  Bitmap bitmap(cells * cell, {pixels / 16, -cells.y * cell.y});
  // Multiplying by an odd number loses nothing, and makes neighbouring codes differ in many dots.
  const std::uint32_t dots = code * 0x9E3779U;
  for (int y = 0; y < bitmap.size.y; ++y) {
    for (int x = 0; x < bitmap.size.x; ++x)
      bitmap.at(x, y) = (dots >> (y / cell.y * cells.x + x / cell.x) & 1) != 0 ? 255 : 60;
  }
  return bitmap;
}

// Smears each texel over `reach` more in one direction, and swaps the axes so that a second call does the
// other. It is stronger than a blur, which leaves the halo solid next to thin strokes.
Bitmap smeared(Bitmap from, int reach) {
  Bitmap to({from.size.y, from.size.x + 2 * reach}, {from.offset.y, from.offset.x - reach});
  for (int y = 0; y < from.size.y; ++y) {
    int sum = 0;
    for (int x = 0; x < to.size.y; ++x) {
      if (x < from.size.x) sum += from.at(x, y);
      if (x > 2 * reach) sum -= from.at(x - 2 * reach - 1, y);
      to.at(y, x) = static_cast<std::uint8_t>(std::min(5 * sum / (4 * reach + 2), 255));
    }
  }
  return to;
}

Bitmap bitmap_of(const Atlas::Key& key) {
  Bitmap glyph = key.glyph.face != nullptr ? render(key) : render_missing(key.glyph.index, key.pixels);
  if (!key.halo || glyph.texels.empty()) return glyph;
  const int reach = std::max(static_cast<int>(std::lround(key.pixels / 11.0)), 1);
  return smeared(smeared(std::move(glyph), reach), reach);
}

}  // namespace

Atlas::Atlas() : texels_(side * side) {
  texels_[0] = 255;
}

Atlas::Sprite Atlas::sprite(const Key& key) {
  if (const auto found = sprites_.find(key); found != sprites_.end()) return found->second;
  if (full_) return {};
  Bitmap bitmap = bitmap_of(key);
  if (bitmap.texels.empty() || std::max(bitmap.size.x, bitmap.size.y) > side / 2) return sprites_[key] = {};
  if (next_.x + bitmap.size.x > side) next_ = {0, shelf_end_};
  const int end = next_.y + bitmap.size.y;
  full_ = end > side;
  if (full_) return {};

  for (int y = 0; y < bitmap.size.y; ++y)
    std::copy_n(&bitmap.at(0, y), bitmap.size.x, &texels_[(next_.y + y) * side + next_.x]);
  shelf_end_ = std::max(shelf_end_, end);
  changed_ = {std::min(changed_.first, next_.y), std::max(changed_.second, end)};
  const Sprite made{next_, bitmap.size, bitmap.offset};
  next_.x += bitmap.size.x;
  return sprites_[key] = made;
}

void Atlas::make_room() {
  if (full_) *this = {};
}

}  // namespace fogline
