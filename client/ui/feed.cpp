#include "client/ui/feed.hpp"

#include <algorithm>

namespace fogline {
namespace {

constexpr std::size_t most_lines = 5;
constexpr double message_s = 7;
constexpr double banner_s = 3.5;

}  // namespace

void Feed::add(Notice notice, double now_s) {
  const bool is_banner = notice.topic == Notice::Topic::banner;
  std::deque<Item>& lines = notice.topic == Notice::Topic::kill ? kills_ : messages_;
  std::deque<Item>& items = is_banner ? banners_ : lines;
  items.push_front({std::move(notice), now_s});
  if (items.size() > (is_banner ? 1 : most_lines)) items.pop_back();
}

void Feed::draw(const Canvas& canvas, double now_s) const {
  const float em = canvas.em;
  const auto stack = [&](const std::deque<Item>& items, vec2 at, vec2 anchor, double life_s, bool large) {
    for (const auto& [notice, added_s] : items) {
      const auto alpha = static_cast<float>(std::min(2 * (added_s + life_s - now_s), 1.0));
      if (alpha <= 0) return;
      Color color = notice.topic == Notice::Topic::chat ? ink::accent : ink::white;
      if (notice.topic == Notice::Topic::server && notice.text.starts_with("error:"))
        color = {1, 0.6f, 0.55f, 1};
      at.y += (canvas.label(at, anchor, faded(color, alpha), notice.text, large).y + 0.15f * em) *
              (1 - 2 * anchor.y);
    }
  };
  stack(messages_, {em, canvas.size.y - 11 * em}, {0, 1}, message_s, false);
  stack(kills_, {canvas.size.x - em, em}, {1, 0}, message_s, false);
  stack(banners_, canvas.size * vec2(0.5f, 0.17f), {0.5f, 0}, banner_s, true);
}

}  // namespace fogline
