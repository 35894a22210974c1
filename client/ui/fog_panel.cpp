#include "client/ui/fog_panel.hpp"

#include <algorithm>

#include "client/ui/hud.hpp"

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

void plot_factor(const FogField& fog) {
  const Canvas canvas(ImGui::GetWindowDrawList());
  const vec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
  const vec2 extent(ImGui::GetContentRegionAvail().x, 7 * canvas.em);
  ImGui::Dummy({extent.x, extent.y + 1.3f * canvas.em});
  canvas.box(corner, corner + extent, faded(ink::white, 0.08f));

  const float span_m = std::min(fog.range_m * 1.25f, sky_distance_m);
  const auto point = [&](float share) {
    return corner +
           extent * vec2(share, 0.97f - 0.94f * fog_factor(fog.curve, share * span_m, 0, fog.epsilon));
  };
  for (int step = 0; step < 64; ++step) {
    canvas.line(point(static_cast<float>(step) / 64), point(static_cast<float>(step + 1) / 64), ink::white,
                2);
  }
  canvas.text(corner + vec2(0, extent.y + 0.2f * canvas.em), {}, ink::dim, "fog factor by distance");
  const float x = corner.x + extent.x * std::min(fog.range_m / span_m, 1.0f);
  if (fog.range_m < span_m) canvas.line({x, corner.y}, {x, corner.y + extent.y}, ink::accent, 2);
  canvas.text(corner + extent + vec2(0, 0.2f * canvas.em), {1, 0}, ink::accent,
              "range " + distance_text(fog.range_m));
}

}  // namespace

bool FogPanel::draw(const GameClient& client, const RunCommand& run) {
  const Fog& fog = client.fog();
  const std::string fade = fmt::format("fog fade {:.1f}", fade_s_);
  if (!ImGui::IsAnyItemActive()) {
    range_m_ = std::clamp(range_of_view(fog), shortest_range_m, longest_range_m);
    color_ = {fog.color.r, fog.color.g, fog.color.b};
  }
  place_next_window({0.99f, 0.02f}, {1, 0}, 26);
  ImGui::Begin("fog", nullptr, plain_window);
  for (std::size_t i = 0; i < fog_type_names.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    const auto type = static_cast<FogType>(i);
    if (ImGui::RadioButton(std::string(fog_type_names[i]).c_str(), fog.type == type))
      run(fade + " " + type_change(fog, type));
  }
  ImGui::SliderFloat("range", &range_m_, shortest_range_m, longest_range_m, "%.0f m",
                     ImGuiSliderFlags_Logarithmic);
  if (ImGui::IsItemDeactivatedAfterEdit()) run(fmt::format("{} range {:.0f}", fade, range_m_));
  if (const std::string limit = range_limit_text(client); !limit.empty())
    plain_text(limit + ", and opens the range again when it can",
               {ink::accent.r, ink::accent.g, ink::accent.b, 1});
  ImGui::SliderFloat3("colour", color_.data(), 0, 1, "%.2f");
  if (ImGui::IsItemDeactivatedAfterEdit())
    run(fmt::format("{} color {:.3f} {:.3f} {:.3f}", fade, color_[0], color_[1], color_[2]));
  ImGui::SliderFloat("fade", &fade_s_, 0, 30, "%.1f s");
  plot_factor(client.scene().fog);
  presets_.buttons(fade + " preset", "", run);
  const bool close = ImGui::Button("Close", {-1, 0});
  ImGui::End();
  return !close;
}

}  // namespace fogline
