// The radar: a view from above of what the eye sees.
#include <algorithm>

#include "client/ui/hud.hpp"
#include "client/ui/plot.hpp"

namespace fogline {
namespace {

constexpr float radar_reach_m = 1000;

}  // namespace

void draw_radar(const Canvas& canvas, const HudFrame& frame) {
  const Scene& scene = frame.client.scene();
  const float em = canvas.em;
  const Plot plot{scene.own, canvas.size - 6 * em, 4.7f * em,
                  std::clamp(scene.fog.range_m, 1.0f, radar_reach_m)};
  canvas.disc(plot.centre, plot.radius + 0.3f * em, ink::plate);
  canvas.ring(plot.centre, plot.radius / 2, faded(ink::dim, 0.25f));
  for (const Contact& contact : frame.contacts) {
    const Look& look = contact.craft->look;
    canvas.disc(plot.place(contact.craft->position), (look.name.empty() ? 0.14f : 0.25f) * em,
                faded(color_of(look), contact.clarity));
  }
  canvas.arrow(plot.centre, {0, -1}, 0.35f * em, ink::white);
}

}  // namespace fogline
