// From a line of text to glyphs: each from a font that has it, joined, and in the order that they are read.
#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct FT_FaceRec_;  // NOLINT(readability-identifier-naming): FreeType's

namespace fogline {

class Fonts;

struct Glyph {
  FT_FaceRec_* face;    // null if no font has the character
  std::uint32_t index;  // in the face, or else the character's own code

  auto operator<=>(const Glyph&) const = default;
};

// Its lengths are in units of the type's size, so that one line serves every size.
struct ShapedLine {
  struct Placed {
    Glyph glyph;
    float pen;
    float advance;
    glm::vec2 offset;  // from the pen, as for an accent
    std::size_t byte;  // where its character starts in the text
  };

  // Where a caret stands before this byte of the text.
  float caret(std::size_t byte) const;

  std::vector<Placed> glyphs;  // from left to right
  float width = 0;
};

class Typesetter {
 public:
  Typesetter();
  Typesetter(const Typesetter&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;
  ~Typesetter();

  // The result holds until the next call.
  const ShapedLine& shape(std::string_view text, bool bold);
  // Breaks at line ends, at spaces, and inside a word that is too wide by itself, as Chinese always is.
  std::vector<std::string_view> wrap(std::string_view text, float width, bool bold);
  // How many bytes from the start of a line fit in this width.
  std::size_t fitting(std::string_view text, float width, bool bold);

 private:
  using Lines = std::map<std::string, ShapedLine, std::less<>>;

  ShapedLine shape_anew(std::string_view text, bool bold);

  std::unique_ptr<Fonts> fonts_;
  std::map<bool, Lines> lines_;  // by whether they are bold
};

}  // namespace fogline
