#include "client/probe/typed_controls.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace fogline {
namespace {

constexpr std::array<std::string_view, 7> axis_names{"forward", "right", "up",   "yaw",
                                                     "pitch",   "fire",  "boost"};
constexpr std::array stick_axes{&Controls::forward, &Controls::right, &Controls::up, &Controls::yaw,
                                &Controls::pitch};
constexpr auto action_names = [] {
  std::array<std::string_view, pressed_tools.size()> names;
  std::ranges::transform(pressed_tools, names.begin(), name_of);
  return names;
}();

}  // namespace

void TypedControls::add_commands(Console& console) {
  console.add(
      {"hold", "AXIS VALUE",
       "Hold forward, right, up, yaw or pitch at -1 to 1, or fire or boost at 0 or 1, until it is changed.",
       Access::anyone, [this](Call& call) { return hold(call.words); },
       [] { return std::vector<std::string>(axis_names.begin(), axis_names.end()); }});
  console.add({"press", "ACTION", "Use ping, smoke, flare or missile, or switch the lamp.", Access::anyone,
               [this](Call& call) { return press(call.words); },
               [] { return std::vector<std::string>(action_names.begin(), action_names.end()); }});
}

Answer TypedControls::hold(Arguments& words) {
  const std::size_t axis = words.choice("the axis", axis_names);
  Controls wanted = held_;
  if (axis < stick_axes.size()) {
    wanted.*stick_axes[axis] = control_axis(words.number("the value", -1, 1));
  } else {
    (axis_names[axis] == "fire" ? wanted.fire : wanted.boost) = words.integer("the value", 0, 1) == 1;
  }
  if (const auto read = words.finish(); !read) return failure(read);
  held_ = wanted;
  trigger_pulled_ |= held_.fire;
  return {};
}

Answer TypedControls::press(Arguments& words) {
  const std::size_t action = words.choice("the action", action_names);
  if (const auto read = words.finish(); !read) return failure(read);
  ++presses_waiting_[action];
  return {};
}

Controls TypedControls::next() {
  for (std::size_t i = 0; i < pressed_tools.size(); ++i) {
    if (presses_waiting_[i] == 0) continue;
    --presses_waiting_[i];
    held_.press(pressed_tools[i]);
  }
  Controls controls = held_;
  controls.fire |= std::exchange(trigger_pulled_, false);
  return controls;
}

}  // namespace fogline
