#include "client/ui/fog_panel.hpp"

#include <algorithm>

#include "client/ui/notes.hpp"

namespace fogline {
namespace {

constexpr float shortest_range_m = 20;
constexpr float longest_range_m = 20'000;

// Another type of fog, with the range that this one has.
std::string type_change(Fog fog, FogType type) {
  const float range_m =
      std::clamp(range_of_view(fog) == unlimited_m ? range_of_view(Fog{}) : range_of_view(fog),
                 shortest_range_m, longest_range_m);
  fog.type = type;
  fog.start_m = 0;
  fog.end_m = 1;
  Configstrings strings;
  write_fog(strings, type == FogType::none ? fog : with_range(fog, range_m));
  return strings[cs_fog_type] + " " + strings[cs_fog_param];
}

void plot_factor(Canvas& canvas, Rect area, const FogField& fog) {
  const Rect caption = area.cut_bottom(1.3f * canvas.em());
  canvas.box(area, faded(ink::white, 0.07f));
  const float span_m = std::min(fog.range_m * 1.25f, sky_distance_m);
  std::vector<vec2> curve;
  for (int step = 0; step <= 64; ++step) {
    const float share = static_cast<float>(step) / 64;
    curve.push_back(area.at({share, 0.97f - 0.94f * fog_factor(fog.curve, share * span_m, 0, fog.epsilon)}));
  }
  canvas.path(curve, ink::white, 2);
  if (const float x = fog.range_m / span_m; x < 1)
    canvas.line(area.at({x, 0}), area.at({x, 1}), ink::accent, 2);
  canvas.text(caption, anchor::left, ink::dim, "fog factor by distance", type::small);
  canvas.text(caption, anchor::right, ink::accent, "range " + distance_text(fog.range_m), type::small);
}

}  // namespace

void FogPanel::change(const std::string& words) const {
  run_(fmt::format("fog fade {:.1f} {}", fade_s_, words));
}

Rows FogPanel::rows(const GameClient& client) {
  const Fog& fog = client.fog();
  if (client.scene().time_s >= held_until_s_) {
    range_m_ = std::clamp(range_of_view(fog), shortest_range_m, longest_range_m);
    color_ = fog.color;
  }
  const auto sending = [&](Row row, std::function<std::string()> words) {
    row.slider->set = [this, set = row.slider->set](float share) { set(share), held_until_s_ = unlimited_m; };
    row.slider->let_go = [this, &client, words = std::move(words)] {
      change(words());
      held_until_s_ = client.scene().time_s + fade_s_ + 1;
    };
    return row;
  };
  Row preset = choice_row("Preset", preset_, presets_.names());
  preset.step = [this, step = preset.step](int by) { step(by), change(with_word("preset", preset_)); };
  const auto step_type = [this, &fog](int by) {
    const auto count = static_cast<int>(fog_type_names.size());
    change(type_change(fog, static_cast<FogType>((static_cast<int>(fog.type) + by + count) % count)));
  };
  Rows rows{
      preset,
      {.label = "Type",
       .value = std::string(fog_type_names[static_cast<std::size_t>(fog.type)]),
       .step = step_type},
      sending(slider_row("Range", distance_text(range_m_), range_m_, shortest_range_m, longest_range_m, true),
              [this] { return fmt::format("range {:.0f}", range_m_); })};
  for (const auto& [name, channel] :
       {std::pair{"Red", &color_.r}, {"Green", &color_.g}, {"Blue", &color_.b}}) {
    rows.push_back(sending(slider_row(name, fmt::format("{:.2f}", *channel), *channel, 0, 1), [this] {
      return fmt::format("color {:.3f} {:.3f} {:.3f}", color_.r, color_.g, color_.b);
    }));
  }
  rows.push_back(slider_row("Fade", fmt::format("{:.1f} s", fade_s_), fade_s_, 0, 30));
  rows.push_back({.label = "Close", .choose = [this] { closed_ = true; }});
  return rows;
}

bool FogPanel::handle(const SDL_Event& event, const GameClient& client) {
  return list_.handle(event, rows(client)) && !std::exchange(closed_, false);
}

Rect FogPanel::place(const Canvas& canvas) {
  return canvas.screen().inset(0.5f * canvas.em()).part(anchor::top_left, vec2(22, 24) * canvas.em());
}

void FogPanel::draw(Canvas& canvas, const GameClient& client) {
  const float em = canvas.em();
  draw_plate(canvas, place(canvas), ink::panel);
  Rect area = place(canvas).inset(0.6f * em);
  canvas.text(area.cut_top(2 * em).inset({0.9f * em, 0}), anchor::left, ink::white, "FOG",
              {.scale = 1.3f, .bold = true, .tracking = 0.08f});
  area.from.y = list_.draw(canvas, area, rows(client), std::floor(1.7f * em)).to.y + 0.4f * em;
  area = area.inset({0.9f * em, 0});
  if (const std::string limit = range_limit_text(client); !limit.empty())
    canvas.paragraph(area, 0, ink::accent, limit + ", and opens the range again when it can", type::small);
  plot_factor(canvas, area, client.scene().fog);
}

}  // namespace fogline
