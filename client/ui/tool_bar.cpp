#include "client/ui/tool_bar.hpp"

#include <algorithm>
#include <numbers>

namespace fogline {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr float refusal_s = 1.4f;
constexpr float use_s = 0.35f;

float energy_needed(Tool tool) {
  return tool == Tool::boost ? energy_to_start_boost : cost_of(tool);
}

void draw_icon(Canvas& canvas, Tool tool, vec2 centre, float radius, Color color) {
  const auto at = [&](float x, float y) { return centre + vec2(x, y) * radius; };
  const auto rays = [&](std::initializer_list<float> turns) {
    for (const float turn : turns) {
      const vec2 way = clock_direction(full_turn * turn) * radius;
      canvas.line(centre + way * 0.55f, centre + way * 1.05f, color, 1.4f);
    }
  };
  switch (tool) {
    case Tool::gun:
      canvas.ring(centre, 0.72f * radius, color, 1.3f);
      rays({0, 0.25f, 0.5f, 0.75f});
      return;
    case Tool::boost:
      for (const float y : {-0.7f, 0.05f})
        canvas.path(std::array{at(-0.75f, y + 0.7f), at(0, y), at(0.75f, y + 0.7f)}, color, 2);
      return;
    case Tool::ping:
      for (const float reach : {0.85f, 1.5f})
        canvas.arc(at(0, 0.7f), reach * radius, -full_turn / 8, full_turn / 8, color, 1.6f);
      canvas.disc(at(0, 0.65f), 0.27f * radius, color);
      return;
    case Tool::smoke:
      for (const vec3 puff : {vec3(-0.58f, 0.3f, 0.42f), vec3(0, -0.05f, 0.62f), vec3(0.58f, 0.3f, 0.42f),
                              vec3(0, 0.35f, 0.38f)})
        canvas.disc(at(puff.x, puff.y), puff.z * radius, color);
      return;
    case Tool::flare:
      canvas.disc(centre, 0.3f * radius, color);
      rays({0, 0.125f, 0.25f, 0.375f, 0.5f, 0.625f, 0.75f, 0.875f});
      return;
    case Tool::missile:
      canvas.polygon(
          std::array{at(0, -1.05f), at(0.25f, -0.5f), at(0.25f, 0.6f), at(-0.25f, 0.6f), at(-0.25f, -0.5f)},
          color);
      canvas.polygon(std::array{at(0, 0), at(0.65f, 0.95f), at(-0.65f, 0.95f)}, color);
      return;
    case Tool::lamp:
      canvas.disc(at(-0.5f, 0), 0.45f * radius, color);
      for (const float y : {-0.6f, 0.0f, 0.6f}) canvas.line(at(0.2f, y / 2), at(1, y), color, 1.4f);
  }
}

}  // namespace

std::string_view ToolBar::refusal(const Scene& scene) const {
  return refused_.left(scene, refusal_s) > 0 ? std::string_view(refusal_) : "";
}

void ToolBar::hear(const HudFrame& frame) {
  const Feedback feedback = frame.client.feedback();
  for (std::size_t i = 0; i < used_.size(); ++i) {
    const auto tool = static_cast<Tool>(i);
    if (feedback.used.has(tool)) used_[i].start(frame.scene());
    if (!feedback.refused.has(tool) || !frame.scene().alive) continue;
    refused_tool_ = tool;
    refused_.start(frame.scene());
    refusal_ = frame.may_use(tool)
                   ? fmt::format("The {} needs {:.0f} energy", name_of(tool), energy_needed(tool))
                   : fmt::format("You have no {} now", name_of(tool));
  }
}

void ToolBar::draw_energy(Canvas& canvas, const Rect& bar, const HudFrame& frame) const {
  const float share = frame.client.energy() / full_energy;
  const auto x_of = [&](float part) { return bar.from.x + bar.width() * part; };
  draw_bar(canvas, bar, share, ink::energy);
  // What a refused tool lacks is shown in red.
  const float needed = energy_needed(refused_tool_) / full_energy;
  if (const float left = refused_.left(frame.scene(), refusal_s); left > 0 && needed > share)
    canvas.box({{x_of(share), bar.from.y}, {x_of(needed), bar.to.y}},
               faded(ink::danger, std::min(2 * left, 1.0f)));
  for (const Tool tool : pressed_tools) {
    const float x = x_of(cost_of(tool) / full_energy);
    if (cost_of(tool) > 0 && frame.may_use(tool))
      canvas.box({{x, bar.from.y}, {x + std::max(canvas.em() / 8, 1.0f), bar.to.y}}, ink::plate);
  }
}

void ToolBar::draw_slot(Canvas& canvas, Rect slot, Tool tool, const HudFrame& frame) const {
  const float em = canvas.em();
  const auto index = static_cast<std::size_t>(tool);
  const bool on =
      (tool == Tool::lamp && frame.client.status().lamp) || (tool == Tool::boost && frame.client.boosting());
  const bool ready = on || (frame.may_use(tool) && frame.client.energy() >= energy_needed(tool));
  const float refused = tool == refused_tool_ ? refused_.left(frame.scene(), refusal_s) : 0;
  if (const float lit = on ? 0.8f : used_[index].left(frame.scene(), use_s); lit > 0)
    draw_plate(canvas, slot, faded(ink::energy, 0.4f * lit));
  if (refused > 0) draw_plate(canvas, slot, faded(ink::danger, 0.7f * refused));

  const Color color = ready || refused > 0.3f ? ink::white : Color(0.5f, 0.55f, 0.62f, 1);
  const std::string cost =
      cost_of(tool) > 0
          ? fmt::format("{:.0f}{}", cost_of(tool), tool == Tool::boost && !frame.layout.compact ? "/s" : "")
          : "";
  // There is no room to say that an arrow is on the gamepad.
  std::string_view key = frame.keys[tool_actions[index]];
  if (key.starts_with("Pad ")) key.remove_prefix(4);
  const Rect name = slot.cut_bottom(1.25f * em);
  const auto with_cost = [&](const Rect& area, Color first, std::string_view text, TextStyle style) {
    const float cost_width = cost.empty() ? 0 : 0.25f * em + canvas.width(cost, type::small);
    const std::string shown = canvas.shortened(text, area.width() - cost_width, style);
    const Rect line = area.part(anchor::centre, {canvas.width(shown, style) + cost_width, area.height()});
    canvas.text(line.at(anchor::left), anchor::left, first, shown, style);
    canvas.text(line.at(anchor::right), anchor::right, ready ? ink::energy : color, cost, type::small);
  };
  if (frame.layout.compact) {
    with_cost(slot, ready ? ink::accent : color, key, {.scale = 0.8f, .bold = true});
    canvas.text(name, anchor::centre, color, name_of(tool), {.scale = 0.7f});
    return;
  }
  with_cost(name, color, name_of(tool), type::small);

  const std::string label = canvas.shortened(key, 2 * em, type::small);
  Rect row =
      slot.part(anchor::centre,
                {1.7f * em + std::max(canvas.width(label, type::small) + 0.5f * em, em), slot.height()});
  draw_icon(canvas, tool, row.cut_left(1.7f * em).at({0.4f, 0.5f}), 0.62f * em, color);
  draw_key(canvas, row, label);
}

void ToolBar::draw(Canvas& canvas, const HudFrame& frame) {
  hear(frame);
  // A pilot is unarmed while dead and just after, and the slots should not shuffle for that.
  const OwnState& status = frame.client.status();
  const ToolSet kept = status.shielded || !frame.scene().alive ? shown_ : ToolSet{};
  shown_ = usable(status.tools, status.armed).with(kept);
  std::vector<Tool> tools;
  for (std::size_t i = 0; i < tool_names.size(); ++i) {
    if (shown_.has(static_cast<Tool>(i))) tools.push_back(static_cast<Tool>(i));
  }
  if (tools.empty()) return;
  const float em = canvas.em();
  const vec2 padding = vec2(0.3f, frame.layout.compact ? 0.1f : 0.35f) * em;
  const Rect& room = frame.layout.tools;
  const float slot_width = (room.width() - 2 * padding.x) / tool_names.size();
  const auto slots = static_cast<float>(tools.size());
  const Rect plate =
      room.part(anchor::bottom, {slot_width * std::max(slots, 4.0f) + 2 * padding.x, room.height()});
  draw_plate(canvas, plate);

  Rect area = plate.inset(padding);
  Rect top = area.cut_top(1.1f * em).inset({0.5f * em, 0});
  canvas.text(top.cut_left(canvas.width("ENERGY", type::caption) + 0.6f * em), anchor::left, ink::dim,
              "ENERGY", type::caption);
  draw_energy(canvas, top.inset({0, 0.3f * em}), frame);
  area = area.part(anchor::bottom, {slot_width * slots, area.height() - 0.1f * em});
  for (const Tool tool : tools) draw_slot(canvas, area.cut_left(slot_width), tool, frame);
}

}  // namespace fogline
