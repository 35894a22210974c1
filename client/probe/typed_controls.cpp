#include "client/probe/typed_controls.hpp"

#include <array>
#include <utility>

namespace fogline {
namespace {

constexpr std::array<std::string_view, 6> axis_names{"forward", "right", "up", "yaw", "pitch", "fire"};
constexpr std::array stick_axes{&Controls::forward, &Controls::right, &Controls::up, &Controls::yaw,
                                &Controls::pitch};
constexpr std::array<std::string_view, 2> action_names{"lamp", "flare"};

void take_press(int& waiting, std::uint8_t& presses) {
  if (waiting == 0) return;
  --waiting;
  presses = (presses + 1) % Controls::press_counts;
}

}  // namespace

void TypedControls::add_commands(Console& console) {
  console.add({"hold", "AXIS VALUE",
               "Hold forward, right, up, yaw or pitch at -1 to 1, or fire at 0 or 1, until it is changed.",
               Access::anyone, [this](Call& call) { return hold(call.words); },
               [] { return std::vector<std::string>(axis_names.begin(), axis_names.end()); }});
  console.add({"press", "ACTION", "Switch the lamp, or drop a flare.", Access::anyone,
               [this](Call& call) { return press(call.words); },
               [] { return std::vector<std::string>(action_names.begin(), action_names.end()); }});
}

Answer TypedControls::hold(Arguments& words) {
  const std::size_t axis = words.choice("the axis", axis_names);
  Controls wanted = held_;
  if (axis < stick_axes.size()) {
    wanted.*stick_axes[axis] = control_axis(words.number("the value", -1, 1));
  } else {
    wanted.fire = words.integer("the value", 0, 1) == 1;
  }
  if (const auto read = words.finish(); !read) return failure(read);
  held_ = wanted;
  trigger_pulled_ |= held_.fire;
  return {};
}

Answer TypedControls::press(Arguments& words) {
  const std::size_t action = words.choice("the action", action_names);
  if (const auto read = words.finish(); !read) return failure(read);
  ++(action_names[action] == "lamp" ? lamp_presses_waiting_ : flare_presses_waiting_);
  return {};
}

Controls TypedControls::next() {
  take_press(lamp_presses_waiting_, held_.lamp_presses);
  take_press(flare_presses_waiting_, held_.flare_presses);
  Controls controls = held_;
  controls.fire |= std::exchange(trigger_pulled_, false);
  return controls;
}

}  // namespace fogline
