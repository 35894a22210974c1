#include "client/ui/feed.hpp"

#include <algorithm>
#include <ranges>

namespace fogline {
namespace {

constexpr std::size_t most_items = 6;
constexpr double message_s = 7;
constexpr double banner_s = 3.5;
constexpr TextStyle message_type{.scale = 0.9f};

}  // namespace

// The game's own sentences run from left to right, even those that start with a Hebrew or an Arabic name.
ColoredLine line_of(const Notice& notice) {
  constexpr std::string_view left_to_right = "\u200E";
  const std::string_view text = notice.text;
  const bool team = notice.topic == Notice::Topic::team_chat;
  const std::size_t colon = text.find(": ");
  if ((team || notice.topic == Notice::Topic::chat) && colon != std::string_view::npos) {
    return {isolated(text.substr(0, colon)) + ": " + isolated(text.substr(colon + 2)),
            team ? lightened(ink::good) : lightened(ink::accent)};
  }
  return {std::string(left_to_right).append(text), text.starts_with("error:") ? ink::error : ink::white};
}

Color Feed::Item::color(double now_s, double life_s) const {
  return faded(line.color, static_cast<float>(std::min(3 * (added_s + life_s - now_s), 1.0)));
}

void Feed::add(const Notice& notice, double now_s) {
  std::deque<Item>& lines = notice.topic == Notice::Topic::kill ? kills_ : messages_;
  std::deque<Item>& items = notice.topic == Notice::Topic::banner ? banners_ : lines;
  items.push_front({line_of(notice), now_s});
  if (items.size() > most_items) items.pop_back();
}

void Feed::draw_messages(Canvas& canvas, Rect area, double now_s, bool recall) const {
  const float padding = 0.5f * canvas.em();
  const float line_height = canvas.line_height(message_type) + std::floor(0.15f * canvas.em());
  for (const Item& item : messages_) {
    const Color color = recall ? item.line.color : item.color(now_s, message_s);
    if (color.a <= 0) return;
    std::vector<std::string_view> lines =
        canvas.wrap(item.line.text, area.width() - 2 * padding, message_type);
    const auto room = static_cast<std::size_t>(std::max(area.height() / line_height, 0.0f));
    if (lines.size() > room && &item != &messages_.front()) return;
    lines.resize(std::min(lines.size(), room));
    for (const std::string_view line : lines | std::views::reverse) {
      const Rect row = area.cut_bottom(line_height)
                           .part(anchor::left, {canvas.width(line, message_type) + 2 * padding, line_height});
      canvas.box(row, faded(ink::plate, color.a));
      canvas.text(row.at(anchor::centre), anchor::centre, color, line, message_type);
    }
    area.cut_bottom(0.15f * canvas.em());
  }
}

void Feed::draw_kills(Canvas& canvas, Rect area, double now_s) const {
  for (const Item& item : kills_) {
    const Color color = item.color(now_s, message_s);
    if (color.a > 0) draw_note(canvas, area, color, item.line.text, anchor::top_right);
  }
}

void Feed::draw_banner(Canvas& canvas, Rect area, double now_s) const {
  if (banners_.empty()) return;
  const Item& item = banners_.front();
  const Color color = item.color(now_s, banner_s);
  if (color.a <= 0) return;
  const bool is_long = canvas.width(item.line.text, type::headline) > area.width();
  const TextStyle style = is_long ? TextStyle{.bold = true, .halo = true} : type::headline;
  const float height =
      canvas.line_height(style) * static_cast<float>(canvas.wrap(item.line.text, area.width(), style).size());
  area = area.part(anchor::centre, {area.width(), std::min(height, area.height())});
  Rect band = area.inset({0, -0.1f * canvas.em()});
  canvas.gradient(band.cut_left(band.width() / 2), faded(ink::plate, 0), faded(ink::plate, color.a));
  canvas.gradient(band, faded(ink::plate, color.a), faded(ink::plate, 0));
  canvas.paragraph(area, 0.5f, color, item.line.text, style);
}

}  // namespace fogline
