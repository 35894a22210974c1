#include "client/ui/canvas.hpp"

#include <imgui.h>

#include <glm/common.hpp>

namespace fogline {
namespace {

ImVec2 im(vec2 v) {
  return {v.x, v.y};
}

ImU32 im(Color color) {
  return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a});
}

ImFont* font(bool large) {
  const ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
  return large ? fonts.back() : fonts.front();
}

float text_size(bool large) {
  return ImGui::GetFontSize() * (large ? large_text : 1);
}

float wrap_width() {
  return ImGui::GetIO().DisplaySize.x * 0.8f;
}

}  // namespace

Color color_of(const Look& look) {
  return {vec3(look.color) / 255.0f, 1};
}

Canvas::Canvas() : Canvas(ImGui::GetBackgroundDrawList()) {}

Canvas::Canvas(ImDrawList* list)
    : size(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y),
      em(ImGui::GetFontSize()),
      list_(list) {}

vec2 Canvas::measure(std::string_view text, bool large) {
  const ImVec2 extent =
      font(large)->CalcTextSizeA(text_size(large), FLT_MAX, wrap_width(), text.begin(), text.end());
  return {extent.x, extent.y};
}

void Canvas::text(vec2 at, vec2 anchor, Color color, std::string_view text, bool large) const {
  if (text.empty()) return;
  const vec2 corner = glm::round(at - measure(text, large) * anchor);
  list_->AddText(font(large), text_size(large), im(corner), im(color), text.begin(), text.end(),
                 wrap_width());
}

vec2 Canvas::label(vec2 at, vec2 anchor, Color color, std::string_view text, bool large) const {
  if (text.empty()) return {};
  const vec2 padding = vec2(0.5f, 0.22f) * text_size(large);
  const vec2 extent = measure(text, large) + 2.0f * padding;
  const vec2 corner = at - extent * anchor;
  box(corner, corner + extent, faded(ink::plate, color.a));
  this->text(corner + padding, {}, color, text, large);
  return extent;
}

void Canvas::box(vec2 from, vec2 to, Color color) const {
  list_->AddRectFilled(im(glm::round(from)), im(glm::round(to)), im(color), em * 0.3f);
}

void Canvas::line(vec2 from, vec2 to, Color color, float width) const {
  list_->AddLine(im(from), im(to), im(color), width * em / 15);
}

void Canvas::ring(vec2 centre, float radius, Color color, float width) const {
  list_->AddCircle(im(centre), radius, im(color), 0, width * em / 15);
}

void Canvas::disc(vec2 centre, float radius, Color color) const {
  list_->AddCircleFilled(im(centre), radius, im(color));
}

void Canvas::dot(vec2 centre, float radius, Color color) const {
  list_->AddRectFilled(im(centre - radius), im(centre + radius), im(color));
}

void Canvas::sheet(std::span<const Corner> corners, std::size_t columns) const {
  const std::size_t quads = (corners.size() / columns - 1) * (columns - 1);
  list_->PrimReserve(static_cast<int>(6 * quads), static_cast<int>(corners.size()));
  for (std::size_t quad = 0; quad < quads; ++quad) {
    const std::size_t i = list_->_VtxCurrentIdx + quad + quad / (columns - 1);
    for (const std::size_t corner : {i, i + 1, i + columns, i + 1, i + columns + 1, i + columns})
      list_->PrimWriteIdx(static_cast<ImDrawIdx>(corner));
  }
  for (const auto& [at, color] : corners)
    list_->PrimWriteVtx(im(at), ImGui::GetFontTexUvWhitePixel(), im(color));
}

void Canvas::glowing_edge(float width, Color color) const {
  const ImU32 out = im(color);
  const ImU32 in = im(faded(color, 0));
  list_->AddRectFilledMultiColor({0, 0}, {size.x, width}, out, out, in, in);
  list_->AddRectFilledMultiColor({0, size.y - width}, im(size), in, in, out, out);
  list_->AddRectFilledMultiColor({0, 0}, {width, size.y}, out, in, in, out);
  list_->AddRectFilledMultiColor({size.x - width, 0}, im(size), in, out, out, in);
}

void Canvas::arrow(vec2 centre, vec2 direction, float radius, Color color) const {
  const vec2 ahead = direction * radius;
  const vec2 aside(-ahead.y * 0.7f, ahead.x * 0.7f);
  list_->AddTriangleFilled(im(centre + ahead), im(centre - ahead * 0.7f + aside),
                           im(centre - ahead * 0.7f - aside), im(color));
}

}  // namespace fogline
