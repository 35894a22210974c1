#include "client/ui/truth.hpp"

#include <algorithm>
#include <array>

#include "client/ui/hud_frame.hpp"
#include "client/ui/plot.hpp"

namespace fogline {
namespace {

using Type = Disclosure::Type;

constexpr int spokes = 72;
constexpr float furthest_range_m = 12'000;
constexpr std::size_t most_marks = 1000;
constexpr std::size_t most_labels = 16;
constexpr Color range_color = ink::energy;

struct Style {
  Color color;
  std::string_view meaning;
};

// By `Disclosure::Type`. Each has a shape too, for those who cannot tell the colours apart.
constexpr std::array<Style, 3> styles{
    {{ink::good, "seen"}, {ink::accent, "sent, but unseen"}, {ink::danger, "withheld"}}};

const Style& style_of(Type type) {
  return styles[static_cast<std::size_t>(type)];
}

// A ring, a triangle, or the corners of a square with nothing to hold.
void draw_sign(Canvas& canvas, vec2 at, float radius, Type type, float alpha, float width) {
  const Color color = faded(style_of(type).color, alpha);
  if (type == Type::seen) {
    draw_edged_ring(canvas, at, radius, color);
    return;
  }
  if (type == Type::sent_but_unseen) {
    draw_edged(canvas,
               std::array{at + vec2(0, -1.3f) * radius, at + vec2(1.2f, 0.8f) * radius,
                          at + vec2(-1.2f, 0.8f) * radius},
               color, true, width);
    return;
  }
  for (const vec2 way : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)})
    draw_edged(
        canvas,
        std::array{at + way * vec2(0.4f, 1) * radius, at + way * radius, at + way * vec2(1, 0.4f) * radius},
        color, false, width);
}

// Where the pilot's sight ends, in each direction at one angle above the level. The last is the first again.
struct Rim {
  std::array<vec3, spokes + 1> points;
  std::array<bool, spokes + 1> ends;  // false where nothing ends it

  Rim(const Scene& seen, float pitch_deg) {
    for (int spoke = 0; spoke <= spokes; ++spoke) {
      const vec3 direction = -orientation(360.0f * static_cast<float>(spoke) / spokes, pitch_deg, 0)[2];
      const float distance_m = sight_distance_m(seen.fog, seen.own.position, direction, furthest_range_m);
      points[spoke] = seen.own.position + direction * distance_m;
      ends[spoke] = distance_m < furthest_range_m;
    }
  }
};

class TruthMarks {
 public:
  TruthMarks(Canvas& canvas, const Screening& screening)
      : canvas_(canvas),
        camera_(screening.camera()),
        seen_(screening.seen()),
        alpha_(screening.truth_shown()),
        em_(canvas.em()) {}

  void add_range(bool from_outside);
  void add_pilot();
  void add_craft(const Disclosure& it, bool with_stalk, bool with_label);
  void write_labels(const HudLayout& layout);

 private:
  struct Label {
    Rect mark;
    std::string name;
    std::string detail;
    Color color;
  };

  // Far off the screen, a point would make a sliver of a triangle across all of it.
  std::optional<vec2> project(vec3 point) const {
    const auto at = camera_.project(point, canvas_.size());
    return at && canvas_.screen().inset(-canvas_.size()).contains(*at) ? at : std::nullopt;
  }
  bool is_behind_ground(vec3 point) const { return seen_.terrain->blocks(camera_.position, point); }
  void draw_strand(vec3 from, vec3 to, float alpha, float width);
  void draw_floor(const Rim& level);

  Canvas& canvas_;
  const Camera& camera_;
  const Scene& seen_;
  float alpha_;
  float em_;
  std::vector<Label> labels_;
};

void TruthMarks::draw_strand(vec3 from, vec3 to, float alpha, float width) {
  const auto a = project(from);
  const auto b = project(to);
  if (!a || !b) return;
  alpha *= alpha_ * (is_behind_ground((from + to) / 2.0f) ? 0.3f : 1);
  if (width > 2) canvas_.line(*a, *b, faded(ink::night, 0.45f * alpha), width + 1.8f);
  canvas_.line(*a, *b, faded(range_color, alpha), width);
}

// The level through the pilot, tinted out to the rim.
void TruthMarks::draw_floor(const Rim& level) {
  constexpr int rings = 8;
  for (int spoke = 0; spoke < spokes; ++spoke) {
    for (int ring = 0; ring < rings; ++ring) {
      std::vector<Corner> quad;
      for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const float out = static_cast<float>(ring + step.y) / rings;
        const vec3 point = mix(seen_.own.position, level.points[spoke + step.x], out);
        const bool shows = level.ends[spoke + step.x] && point.y > seen_.terrain->surface(point.x, point.z);
        if (const auto at = project(point))
          quad.push_back({*at, faded(range_color, shows ? alpha_ * (0.06f + 0.2f * out * out) : 0)});
      }
      if (quad.size() == 4) canvas_.sheet(quad, 2);
    }
  }
}

// A dome of lines, which banks, smoke and the layer dent.
void TruthMarks::add_range(bool from_outside) {
  constexpr int rims = 9;
  constexpr int spokes_to_a_rib = 6;
  std::vector<Rim> dome;
  for (int i = 0; i <= rims; ++i) dome.emplace_back(seen_, 90.0f * static_cast<float>(i) / rims);
  if (from_outside) draw_floor(dome[0]);
  for (int i = 0; i < rims; ++i) {
    const Rim& rim = dome[i];
    for (int spoke = 0; spoke < spokes; ++spoke) {
      if (i % 3 == 0 && rim.ends[spoke] && rim.ends[spoke + 1])
        draw_strand(rim.points[spoke], rim.points[spoke + 1], i == 0 ? 1 : 0.4f, i == 0 ? 2.6f : 1);
      if (spoke % spokes_to_a_rib == 0 && rim.ends[spoke] && dome[i + 1].ends[spoke])
        draw_strand(rim.points[spoke], dome[i + 1].points[spoke], 0.4f, 1);
    }
  }
}

void TruthMarks::add_pilot() {
  const auto at = on_screen(canvas_, camera_, seen_.own.position);
  if (!at) return;
  if (seen_.alive) draw_silhouette(canvas_, camera_, seen_.own, *at, faded(ink::white, alpha_));
  draw_edged_ring(canvas_, *at, 1.15f * em_, faded(ink::white, alpha_));
  labels_.push_back({{*at - 1.3f * em_, *at + 1.3f * em_},
                     seen_.own.look.name,
                     seen_.alive ? "" : "shot down",
                     lightened(range_color)});
}

void TruthMarks::add_craft(const Disclosure& it, bool with_stalk, bool with_label) {
  const SceneEntity& craft = it.craft;
  const auto at = on_screen(canvas_, camera_, craft.position);
  if (!at) return;
  const Style& style = style_of(it.type);
  if (craft.look.name.empty()) {
    draw_sign(canvas_, *at, 0.3f * em_, it.type, 0.8f * alpha_, 1.1f);
    return;
  }

  // A stalk to the pilot's level tells how high it is, and on which side of the rim.
  const auto foot = project({craft.position.x, seen_.own.position.y, craft.position.z});
  if (with_stalk && foot) {
    canvas_.line(*at, *foot, faded(style.color, 0.7f * alpha_), 1.2f);
    canvas_.disc(*foot, 0.16f * em_, faded(style.color, alpha_));
  }
  const float wing = wing_on_screen(canvas_, camera_, craft);
  if (wing < 0.6f * em_)
    draw_silhouette(canvas_, camera_, craft, *at, faded(color_of(craft.look.color), alpha_));
  const float radius = std::clamp(wing, 0.8f * em_, 4 * em_) + 0.25f * em_;
  draw_sign(canvas_, *at, radius, it.type, alpha_, 2.2f);
  const std::string_view cause = it.by_hill ? "  ·  hill" : "  ·  fog";
  labels_.push_back({{*at - 1.25f * radius, *at + 1.25f * radius},
                     with_label ? craft.look.name : "",
                     distance_text(it.distance_m).append(it.type == Type::seen ? "" : cause),
                     lightened(style.color)});
}

void TruthMarks::write_labels(const HudLayout& layout) {
  constexpr TextStyle name_type{.scale = 0.85f, .bold = true};
  constexpr TextStyle detail_type{.scale = 0.72f};
  std::vector<Rect> taken = taken_by_panels(canvas_, layout);
  for (const Label& label : labels_) taken.push_back(label.mark.inset(0.15f * em_));
  for (const Label& label : labels_) {
    if (label.name.empty()) continue;
    const std::string name = canvas_.shortened(label.name, 9 * em_, name_type);
    const vec2 padding = vec2(0.4f, 0.08f) * em_;
    const vec2 extent(
        std::max(canvas_.width(name, name_type), canvas_.width(label.detail, detail_type)),
        canvas_.line_height(name_type) + (label.detail.empty() ? 0 : canvas_.line_height(detail_type)));
    const std::optional<Rect> plate = take_room_beside(canvas_, label.mark, extent + 2.0f * padding, taken);
    if (!plate) continue;
    draw_plate(canvas_, *plate, faded(ink::plate, alpha_));
    const Rect inside = plate->inset(padding);
    canvas_.text(inside.at(anchor::top), anchor::top, faded(ink::white, alpha_), name, name_type);
    if (!label.detail.empty())
      canvas_.text(inside.at(anchor::bottom), anchor::bottom, faded(label.color, alpha_), label.detail,
                   detail_type);
  }
}

std::span<const Disclosure> nearest_craft(const Screening& screening) {
  return screening.craft().first(std::min(screening.craft().size(), most_marks));
}

}  // namespace

void draw_truth_marks(Canvas& canvas, const Screening& screening, const HudLayout& layout) {
  TruthMarks marks(canvas, screening);
  marks.add_range(screening.stands_back());
  if (screening.stands_back()) marks.add_pilot();
  std::size_t labels = 0;
  for (const Disclosure& it : nearest_craft(screening))
    marks.add_craft(it, screening.stands_back(), !it.craft.look.name.empty() && labels++ < most_labels);
  marks.write_labels(layout);
}

void draw_truth_plot(Canvas& canvas, const Screening& screening, const Rect& area) {
  const Scene& seen = screening.seen();
  const float em = canvas.em();
  const Plot plot{seen.own, area.at(anchor::centre), area.width() / 2 - 0.5f * em, radar_reach_m,
                  radar_power};
  canvas.disc(plot.centre, plot.radius + 0.5f * em, ink::plate);
  canvas.ring(plot.centre, plot.radius, faded(ink::dim, 0.45f));
  std::vector<Corner> fan;
  std::vector<vec2> outline;
  for (const vec3 point : Rim(seen, 0).points) {
    outline.push_back(plot.place(point));
    fan.insert(fan.end(),
               {{plot.centre, faded(range_color, 0.08f)}, {outline.back(), faded(range_color, 0.3f)}});
  }
  canvas.sheet(fan, 2);
  canvas.path(std::span(outline).first(spokes), range_color, 1.2f, true);
  for (const Disclosure& it : nearest_craft(screening)) {
    const vec2 at = plot.place(it.craft.position);
    const Color color = style_of(it.type).color;
    if (it.craft.look.name.empty()) {
      canvas.disc(at, 0.11f * em, faded(color, 0.7f));
    } else {
      canvas.arrow(at, clock_direction(glm::radians(seen.own.yaw_deg - it.craft.yaw_deg)), 0.38f * em, color);
    }
  }
  canvas.arrow(plot.centre, {0, -1}, 0.38f * em, ink::white);
}

void draw_truth_legend(Canvas& canvas, const Screening& screening, Rect& area) {
  const float em = canvas.em();
  const float line = std::min(1.45f * em, area.height() / 4.4f);
  const Rect plate =
      area.cut_top(4.4f * line).part(anchor::top_left, {std::min(area.width(), 12.5f * em), 4.4f * line});
  draw_plate(canvas, plate);
  Rect inside = plate.inset({0.5f * em, 0.2f * line});
  for (const Type type : {Type::seen, Type::sent_but_unseen, Type::withheld}) {
    Rect row = inside.cut_top(line);
    draw_sign(canvas, row.cut_left(1.5f * em).at({0.4f, 0.5f}), 0.36f * em, type, 1, 1.5f);
    const auto count = std::ranges::count(screening.craft(), type, &Disclosure::type);
    row.to.x =
        canvas.text(row, anchor::right, style_of(type).color, std::to_string(count), type::strong).from.x;
    canvas.text(row, anchor::left, ink::white, style_of(type).meaning, type::small);
  }
  const Rect sample = inside.cut_left(1.5f * em);
  canvas.line(sample.at({0.1f, 0.5f}), sample.at({0.7f, 0.5f}), range_color, 2.6f);
  canvas.text(inside, anchor::left, ink::white, "where the fog closes", type::small);
}

}  // namespace fogline
