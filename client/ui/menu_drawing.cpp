// How the title screen and the menu look: a panel down the left, with the world beside it.
#include <algorithm>
#include <array>

#include "client/ui/menu.hpp"
#include "client/ui/theme.hpp"
#include "common/net/endpoint.hpp"

namespace fogline {
namespace {

constexpr std::array<std::string_view, 6> page_names{"",         "NEW MATCH", "JOIN A SERVER",
                                                     "SETTINGS", "KEYS",      "A NEW KEY"};

// Its edge leans like a swept wing, and thins out in bands.
void draw_shade(Canvas& canvas, float width) {
  constexpr Color high{0.03f, 0.12f, 0.27f, 0.86f};
  constexpr Color low{0.01f, 0.035f, 0.1f, 0.94f};
  const float em = canvas.em();
  const float foot = canvas.size().y;
  const float lean = 0.14f * foot;
  canvas.sheet(
      std::array<Corner, 4>{
          {{{0, 0}, high}, {{width + lean, 0}, high}, {{0, foot}, low}, {{width, foot}, low}}},
      2);
  for (const auto& [reach_em, alpha] : {std::pair{0.7f, 0.4f}, {1.7f, 0.16f}}) {
    const float from = width - 1;
    const float to = width + reach_em * em;
    canvas.polygon(
        std::array<vec2, 4>{{{from + lean, -1}, {to + lean, -1}, {to, foot + 1}, {from, foot + 1}}},
        faded(high, alpha));
  }
  canvas.line({width + lean, 0}, {width, foot}, ink::accent, 1.5f);
}

// The letters stand in fog, which thins out to the right along a line.
void draw_wordmark(Canvas& canvas, Rect& area, float scale) {
  const TextStyle style{.scale = scale, .bold = true, .tracking = 0.1f, .foot = 0.45f};
  const float size = scale * canvas.em();
  const Rect word = canvas.text(area.cut_top(canvas.line_height(style)).from, anchor::top_left, ink::white,
                                "FOGLINE", style);
  const vec2 foot = word.from + vec2(0.07f, 1.07f) * size;
  canvas.gradient({foot, foot + vec2(1.1f * word.width(), std::max(0.04f * size, 1.0f))}, ink::accent,
                  faded(ink::accent, 0));
}

}  // namespace

std::string Menu::state_text(const Session* session) const {
  if (session == nullptr || title_) return "Seeing costs being seen.";
  if (situation.solo) return "Paused";
  if (situation.addresses.empty()) return isolated(session->welcome().hostname) + "  ·  the match goes on";
  std::string text = "Friends join at " + host_and_port(situation.addresses.front());
  return situation.addresses.size() > 1 ? text + "\nor at " + host_and_port(situation.addresses[1]) : text;
}

Rect Menu::draw(Canvas& canvas, Session* session) {
  const float em = canvas.em();
  const bool compact = canvas.size().y < 36 * em;
  const bool home = page_ == Page::home;
  const Rows all = rows(session);
  Rect free = canvas.screen().inset(compact ? vec2(1.5f, 0.8f) * em : vec2(4.5f, 3) * em);
  const float page_em = page_ == Page::join ? 38 : 31;
  Rect area = free.cut_left((home ? (compact ? 18 : 25) : page_em) * em);
  draw_shade(canvas, area.to.x + (home && !compact ? -1.5f : 1) * em);

  const Rect foot = area.cut_bottom(2.4f * em).inset({0.9f * em, 0});
  Rect head = area.inset({0.9f * em, 0});
  if (home) {
    head.cut_top(compact ? 0 : std::max(head.height() - 33 * em, 0.0f) / 2);
    head.from.x -= 0.3f * em;
    draw_wordmark(canvas, head, compact ? 3.2f : 4.6f);
    head.from.x += 0.3f * em;
    canvas.paragraph(head, 0, ink::dim, state_text(session), {.scale = compact ? 1 : 1.2f});
  } else {
    canvas.text(head.cut_top(compact ? 2.4f * em : 3.6f * em), anchor::left, ink::white,
                page_names[static_cast<std::size_t>(page_)],
                {.scale = compact ? 1.6f : 2.2f, .bold = true, .tracking = 0.08f});
    canvas.gradient(head.cut_top(std::max(0.12f * em, 1.0f)), ink::accent, faded(ink::accent, 0));
  }
  head.cut_top(0.3f * em);
  head.cut_bottom(6 * em);  // the rows always keep some room
  if (home || page_ == Page::join || page_ == Page::trust)
    canvas.paragraph(head, 0, ink::accent, message_, type::small);
  area.from.y = head.from.y + (compact ? 0.2f : 1.5f) * em;

  if (home && !compact) area.to.x -= 6 * em;
  const float row_em = home ? 2.7f : 2.3f;
  const Rect used = list_.draw(canvas, area, all, std::round((compact ? 1.75f : row_em) * em),
                               home && !compact ? 1.25f : 1);
  const Row* selected = list_.selected(all);
  std::string note = selected != nullptr ? selected->note : "";
  if (title_ && note.empty()) {
    const Keys::Labels key = preferences_.keys.labels();
    note = fmt::format("Or just take off with {} {} {} {}.\n{} shows the other keys.", key[Action::forward],
                       key[Action::left], key[Action::back], key[Action::right], key[Action::help]);
  }
  Rect under =
      Rect::placed({foot.from.x, std::min(used.to.y + (compact ? 0.2f : 1) * em, foot.from.y + 0.2f * em)},
                   anchor::top_left, {area.width() - 1.8f * em, foot.height()});
  canvas.paragraph(under, 0, ink::dim, note, type::small);
  free.cut_left(3 * em);
  return free;
}

}  // namespace fogline
