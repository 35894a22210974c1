#include "client/canvas/typesetter.hpp"

#include <raqm.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "client/canvas/fonts.hpp"
#include "common/base/utf8.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_lines_kept = 4096;
constexpr int shaping_pixels = 64;
constexpr float units_per_size = shaping_pixels * 64;  // FreeType counts in 64ths of a pixel
constexpr float missing_advance = 0.9f;

// Spaces, accents, joiners and direction marks stay in their neighbour's font, since a change of font breaks
// a word's shaping.
bool follows_its_neighbour(char32_t code) {
  return code == ' ' || (code >= 0x300 && code <= 0x36F) || (code >= 0x200C && code <= 0x200F) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::vector<ShapedLine::Placed> in_reading_order(const ShapedLine& line) {
  std::vector<ShapedLine::Placed> glyphs = line.glyphs;
  std::ranges::sort(glyphs, {}, &ShapedLine::Placed::byte);
  return glyphs;
}

// Where the first character starts that would not fit, in a line that begins at the byte `start`.
std::optional<std::size_t> first_beyond(std::span<const ShapedLine::Placed> glyphs, std::size_t start,
                                        float width) {
  for (auto placed = std::ranges::lower_bound(glyphs, start, {}, &ShapedLine::Placed::byte);
       placed != glyphs.end(); ++placed) {
    width -= placed->advance;
    if (width < -0.001f) return placed->byte;
  }
  return std::nullopt;
}

}  // namespace

float ShapedLine::caret(std::size_t byte) const {
  const Placed* before = nullptr;
  for (const Placed& placed : glyphs) {
    if (placed.byte < byte && (before == nullptr || placed.byte >= before->byte)) before = &placed;
  }
  if (before == nullptr) return glyphs.empty() || glyphs.front().byte == 0 ? 0 : width;
  // Text runs leftwards where the character before this one stands to its right.
  const bool leftwards = before != &glyphs.back() && before[1].byte < before->byte;
  return before->pen + (leftwards ? 0 : before->advance);
}

Typesetter::Typesetter() : fonts_(std::make_unique<Fonts>()) {}

Typesetter::~Typesetter() = default;

ShapedLine Typesetter::shape_anew(std::string_view text, bool bold) {
  std::vector<std::uint32_t> codes;
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, bytes] = first_character(text.substr(at));
    codes.push_back(code);
    starts.push_back(std::exchange(at, at + bytes));
  }
  const std::unique_ptr<raqm_t, decltype(&raqm_destroy)> layout(raqm_create(), raqm_destroy);
  if (codes.empty() || !raqm_set_text(layout.get(), codes.data(), codes.size())) return {};
  FT_Face face = nullptr;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    if (face == nullptr || !follows_its_neighbour(codes[i])) face = fonts_->face_for(codes[i], bold);
    if (face == nullptr) return {};
    if (face->size->metrics.y_ppem != shaping_pixels) FT_Set_Pixel_Sizes(face, 0, shaping_pixels);
    raqm_set_freetype_face_range(layout.get(), face, i, 1);
  }
  raqm_set_freetype_load_flags(layout.get(), FT_LOAD_NO_HINTING);
  if (!raqm_layout(layout.get())) return {};

  std::size_t count = 0;
  const raqm_glyph_t* first = raqm_get_glyphs(layout.get(), &count);
  ShapedLine line;
  for (const raqm_glyph_t& shaped : std::span(first, count)) {
    const bool missing = shaped.index == 0;
    line.glyphs.push_back(
        {.glyph = missing ? Glyph{nullptr, codes[shaped.cluster]} : Glyph{shaped.ftface, shaped.index},
         .pen = line.width,
         .advance = missing ? missing_advance : static_cast<float>(shaped.x_advance) / units_per_size,
         .offset = glm::vec2(shaped.x_offset, -shaped.y_offset) / units_per_size,
         .byte = starts[shaped.cluster]});
    line.width += line.glyphs.back().advance;
  }
  return line;
}

const ShapedLine& Typesetter::shape(std::string_view text, bool bold) {
  Lines& lines = lines_[bold];
  if (const auto found = lines.find(text); found != lines.end()) return found->second;
  if (lines.size() >= most_lines_kept) lines.clear();
  return lines.emplace(text, shape_anew(text, bold)).first->second;
}

std::size_t Typesetter::fitting(std::string_view text, float width, bool bold) {
  const ShapedLine& line = shape(text, bold);
  return line.width <= width ? text.size()
                             : first_beyond(in_reading_order(line), 0, width).value_or(text.size());
}

// A paragraph is shaped once, however many lines it makes, or a long one would cost a frame.
std::vector<std::string_view> Typesetter::wrap(std::string_view text, float width, bool bold) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view paragraph = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(paragraph.size() + 1, text.size()));
    const std::vector<ShapedLine::Placed> glyphs = in_reading_order(shape(paragraph, bold));
    std::size_t start = 0;
    while (const auto beyond = first_beyond(glyphs, start, width)) {
      const std::string_view rest = paragraph.substr(start);
      const std::size_t fits = *beyond - start;
      const std::size_t space = rest.rfind(' ', fits);
      const bool at_space = space != std::string_view::npos && space > fits / 3;
      lines.push_back(rest.substr(0, at_space ? space : std::max(fits, first_character(rest).bytes)));
      start += lines.back().size() + at_space;
    }
    if (start < paragraph.size() || start == 0) lines.push_back(paragraph.substr(start));
  }
  return lines;
}

}  // namespace fogline
