// One grey picture that holds every glyph drawn so far. A glyph is rendered when it is first asked for.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "client/canvas/typesetter.hpp"

namespace fogline {

class Atlas {
 public:
  static constexpr int side = 2048;
  static constexpr int phases = 3;  // places within a pixel, without which small letters are unevenly spaced
  static constexpr glm::vec2 solid{0.5f, 0.5f};  // a white texel, for shapes

  struct Key {
    Glyph glyph;
    int pixels;  // the type's size
    int phase;
    bool halo;  // the glyph's blurred surround, in place of the glyph

    auto operator<=>(const Key&) const = default;
  };
  struct Sprite {
    glm::ivec2 texel{};
    glm::ivec2 size{};
    glm::ivec2 offset{};  // of its top left corner, from the pen on the baseline
  };

  Atlas();

  // Once the atlas is full, new glyphs are empty until `make_room`.
  Sprite sprite(const Key& key);
  // Starts afresh if it is full. Call it between frames, when no sprite is in use.
  void make_room();

  std::span<const std::uint8_t> texels() const { return texels_; }
  // The first row that has changed since the last call, and the row after the last.
  std::pair<int, int> take_changed_rows() { return std::exchange(changed_, {side, 0}); }

 private:
  std::vector<std::uint8_t> texels_;
  std::map<Key, Sprite> sprites_;
  // Sprites fill a shelf from the left, and the next shelf starts under the tallest.
  glm::ivec2 next_{1, 0};
  int shelf_end_ = 1;
  bool full_ = false;
  std::pair<int, int> changed_{0, 1};
};

}  // namespace fogline
