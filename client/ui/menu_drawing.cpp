// How the title screen and the menu look: a panel down the left, with the world beside it.
#include <algorithm>
#include <array>

#include "client/ui/menu.hpp"
#include "client/ui/theme.hpp"
#include "common/net/endpoint.hpp"

namespace fogline {
namespace {

constexpr std::array<std::string_view, 7> page_names{"",     "NEW MATCH", "JOIN A SERVER", "SETTINGS",
                                                     "KEYS", "A NEW KEY", "RECORDINGS"};

// In ems.
struct Metrics {
  vec2 margin;
  float home_width;
  float wordmark;
  float motto;
  float page_name;
  float gap;
  float home_row;
  float home_type;
  float row;
};
constexpr Metrics tight{{1.5f, 0.8f}, 18, 3.2f, 1, 1.6f, 0.2f, 1.75f, 1, 1.75f};
constexpr Metrics roomy{{4.5f, 3}, 24, 4.6f, 1.2f, 2.2f, 1.3f, 2.7f, 1.25f, 2.3f};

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
  const Rect word = canvas.text(area.cut_top(canvas.line_height(style)).from - vec2(0.07f * size, 0),
                                anchor::top_left, ink::white, "FOGLINE", style);
  const vec2 foot = word.from + vec2(0.07f, 1.07f) * size;
  canvas.gradient({foot, foot + vec2(1.1f * word.width(), std::max(0.04f * size, 1.0f))}, ink::accent,
                  faded(ink::accent, 0));
}

}  // namespace

std::string Menu::state_text(const Session* session) const {
  if (!situation.watching.empty()) return "Watching " + isolated(situation.watching);
  if (session == nullptr || title_) return "Seeing costs being seen.";
  if (situation.solo) return "Paused";
  if (situation.addresses.empty()) return isolated(session->welcome().hostname) + "  ·  the match goes on";
  std::string text = "Friends join at " + host_and_port(situation.addresses.front());
  return situation.addresses.size() > 1 ? text + "\nor at " + host_and_port(situation.addresses[1]) : text;
}

std::string Menu::note_text(const Rows& all) const {
  const Row* selected = list_.selected(all);
  if (selected != nullptr && !selected->note.empty()) return selected->note;
  if (!title_) return {};
  const Keys::Labels key = preferences_.keys.labels();
  return fmt::format("Or just take off with {} {} {} {}.\n{} shows the other keys.", key[Action::forward],
                     key[Action::left], key[Action::back], key[Action::right], key[Action::help]);
}

Rect Menu::draw(Canvas& canvas, Session* session) {
  const float em = canvas.em();
  const Metrics& metrics = canvas.size().y < 36 * em ? tight : roomy;
  const bool home = page_ == Page::home;
  const float page_width = page_ == Page::join || page_ == Page::recordings ? 38 : 31;
  Rect free = canvas.screen().inset(metrics.margin * em);
  Rect area = free.cut_left((home ? metrics.home_width : page_width) * em);
  draw_shade(canvas, free.cut_left(3 * em).from.x + (home ? 0 : em));

  const vec2 indent(0.9f * em, 0);  // of the rows' own text
  const float note_height = area.cut_bottom(2.6f * em).height();
  Rect head = area.inset(indent);
  if (home) {
    head.cut_top(std::max(head.height() - 38 * em, 0.0f) / 2);
    draw_wordmark(canvas, head, metrics.wordmark);
    canvas.paragraph(head, 0, ink::dim, state_text(session), {.scale = metrics.motto});
  } else {
    canvas.text(head.cut_top(1.55f * metrics.page_name * em), anchor::left, ink::white,
                page_names[static_cast<std::size_t>(page_)],
                {.scale = metrics.page_name, .bold = true, .tracking = 0.08f});
    canvas.gradient(head.cut_top(std::max(0.12f * em, 1.0f)), ink::accent, faded(ink::accent, 0));
  }
  head.cut_top(0.3f * em);
  head.cut_bottom(6 * em);  // the rows always keep some room
  if (home || page_ == Page::join || page_ == Page::trust)
    canvas.paragraph(head, 0, ink::accent, message_, type::small);
  area.from.y = head.from.y + metrics.gap * em;

  const Rows all = rows(session);
  if (home) area.to.x = area.from.x + std::min(area.width(), 19 * em) - em;
  const Rect used = list_.draw(canvas, area, all, std::round((home ? metrics.home_row : metrics.row) * em),
                               home ? metrics.home_type : 1);
  Rect note = Rect::placed(used.at(anchor::bottom_left) + vec2(0, 0.7f * metrics.gap * em), anchor::top_left,
                           {area.width(), note_height})
                  .inset(indent);
  canvas.paragraph(note, 0, ink::dim, note_text(all), type::small);
  return free;
}

}  // namespace fogline
