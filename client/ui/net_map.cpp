// The net map: a view from above of all that was sent, and of why no more was.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "client/core/hiding.hpp"
#include "client/ui/hud.hpp"
#include "client/ui/plot.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_dots = 10'000;  // ImGui's indices are 16 bits wide
constexpr int spokes = 160;
constexpr int rings = 48;
constexpr float least_reach_m = 250;

constexpr Color open_ground{0.5f, 0.5f, 0.47f, 1};
constexpr Color open_sea{0.35f, 0.47f, 0.58f, 1};
constexpr Color shaded_ground{0.2f, 0.15f, 0.33f, 1};
constexpr Color behind_hill{1, 0.45f, 0.95f, 1};

vec3 spoke_direction(int spoke) {
  const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(spoke) / spokes;
  return {std::cos(angle), 0, std::sin(angle)};
}

// Light where the pilot could see a craft that skims the ground, and dark where a hill would hide one.
Color ground_color(const Scene& scene, vec3 place, float spacing_m) {
  const Terrain& terrain = *scene.terrain;
  place.y = terrain.surface(place.x, place.z);
  const bool shaded = terrain.blocks(scene.own.position, place + vec3(0, ground_clearance_m, 0));
  const float slope = (terrain.surface(place.x + spacing_m, place.z + spacing_m) - place.y) / spacing_m;
  const Color open = place.y > 0 ? open_ground : open_sea;
  return {vec3(shaded ? shaded_ground : open) * (1 + 0.22f * std::clamp(slope, -1.0f, 1.0f)), 1};
}

// Shadows fall along spokes from the pilot, so a mesh of spokes keeps their edges straight.
void draw_ground(const Canvas& canvas, const Plot& plot, const Scene& scene) {
  const float spacing_m = plot.reach_m / rings;
  std::vector<Corner> corners;
  for (int spoke = 0; spoke <= spokes; ++spoke) {
    const vec3 step = spoke_direction(spoke) * spacing_m;
    for (int ring = 0; ring <= rings; ++ring) {
      const vec3 place = scene.own.position + step * static_cast<float>(ring);
      const bool in_range = spacing_m * static_cast<float>(ring - 1) < scene.fog.range_m;
      corners.push_back(
          {plot.place(place), faded(ground_color(scene, place, spacing_m), in_range ? 1 : 0.2f)});
    }
  }
  canvas.sheet(corners, rings + 1);
}

// Fills from the range of view out to the edge of `sent`, which is off centre.
void draw_margin(const Canvas& canvas, const Plot& plot, float range_m, const Ball& sent) {
  std::vector<Corner> corners;
  for (int spoke = 0; spoke <= spokes; ++spoke) {
    const vec3 direction = spoke_direction(spoke);
    for (const vec3 edge : {plot.own.position + direction * range_m, sent.centre + direction * sent.radius_m})
      corners.push_back({plot.place(edge), faded(ink::accent, 0.35f)});
  }
  canvas.sheet(corners, 2);
  canvas.ring(plot.place(sent.centre), plot.scaled(sent.radius_m), ink::accent);
  canvas.ring(plot.centre, plot.scaled(range_m), ink::white);
}

struct Tally {
  int seen = 0;
  int in_fog = 0;
  int behind_hills = 0;
};

Tally draw_entities(const Canvas& canvas, const Plot& plot, const Scene& scene) {
  Tally tally;
  const std::size_t stride = 1 + 2 * scene.entities.size() / most_dots;
  for (std::size_t i = 0; i < scene.entities.size(); ++i) {
    const SceneEntity& entity = scene.entities[i];
    if (entity.own) continue;
    Color color = ink::good;
    if (fog_hides(scene.fog, scene.own.position, entity)) {
      ++tally.in_fog;
      color = ink::accent;
    } else if (hills_hide(scene, entity)) {
      ++tally.behind_hills;
      color = behind_hill;
    } else {
      ++tally.seen;
    }
    if (i % stride != 0) continue;
    const vec2 at = glm::round(plot.place(entity.position));
    const float radius = std::ceil((entity.look.name.empty() ? 0.1f : 0.25f) * canvas.em);
    canvas.dot(at, radius + 1, faded(ink::plate, 1.4f));
    canvas.dot(at, radius, color);
  }
  return tally;
}

}  // namespace

void draw_net_map(const Canvas& canvas, const HudFrame& frame) {
  const Scene& scene = frame.client.scene();
  const float em = canvas.em;
  const float range_m = scene.fog.range_m;
  // Where a craft is first sent: the eye's ball, the range, and the craft's own radius and stride.
  const Ball eye = Margin(flight_margin).eye(scene.own.position, scene.own.velocity);
  const float around_m = eye.radius_m + craft_radius_m + max_speed_mps * flight_margin.tick_s;
  const float lean_m = glm::distance(eye.centre, scene.own.position);
  // The scale moves in steps, so that a change of fog is seen to move the rings.
  const float widest_m = range_m + craft_radius_m + margin_m;
  const float reach_m =
      std::min(least_reach_m * std::exp2(std::ceil(std::log2(std::max(widest_m / least_reach_m, 1.0f)))),
               world_size_m);

  const float radius = canvas.size.y * 0.26f;
  const Plot plot{scene.own, canvas.size - radius - vec2(1.5f, 9.1f) * em, radius, reach_m};
  const vec2 corner = plot.centre - radius - 0.5f * em;
  canvas.box(corner, canvas.size - em, faded(ink::plate, 1.5f));
  draw_ground(canvas, plot, scene);
  if (widest_m <= reach_m) draw_margin(canvas, plot, range_m, {eye.centre, range_m + around_m});
  const Tally tally = draw_entities(canvas, plot, scene);
  canvas.arrow(plot.centre, {0, -1}, 0.6f * em, faded(ink::plate, 1.4f));
  canvas.arrow(plot.centre, {0, -1}, 0.4f * em, ink::white);
  canvas.text(corner + 0.5f * em, {}, ink::dim, distance_text(2 * reach_m) + "\nacross");

  vec2 line(corner.x + 1.2f * em, plot.centre.y + radius + 1.2f * em);
  const auto legend = [&](Color swatch, float size_em, const std::string& text) {
    canvas.dot(line, size_em * em, swatch);
    canvas.text(line + vec2(em, 0), {0, 0.5f}, ink::white, text);
    line.y += 1.15f * em;
  };
  legend(ink::good, 0.2f, fmt::format("{} sent and seen", tally.seen));
  legend(behind_hill, 0.2f, fmt::format("{} sent, but behind a hill", tally.behind_hills));
  legend(ink::accent, 0.2f, fmt::format("{} sent, but in the fog", tally.in_fog));
  legend(open_ground, 0.45f, "ground in view; range " + distance_text(range_m));
  legend(shaded_ground, 0.45f, "ground that a hill hides");
  // The craft's radius is no part of the margin.
  const float still_m = around_m - craft_radius_m;
  legend(faded(ink::accent, 0.5f), 0.45f,
         fmt::format("margin {:.0f} m ahead, {:.0f} m behind", still_m + lean_m, still_m - lean_m));
}

}  // namespace fogline
