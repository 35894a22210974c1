#include "common/protocol/input.hpp"

#include <algorithm>

namespace fogline {
namespace {

// One bit if it is as it was. Returns whether the value has yet to be sent.
template <typename T>
bool has_changed(auto& stream, T& value, const T& last) {
  bool changed = value != last;
  stream.field(changed);
  if (!changed) value = last;
  return changed;
}

// A hand moves a little from tick to tick, and most axes not at all, so each set is told by the one before.
void controls_fields(auto& stream, Controls& controls, const Controls& last) {
  constexpr int small_change_order = 3;
  if (!has_changed(stream, controls, last)) return;
  for (const auto axis :
       {&Controls::forward, &Controls::right, &Controls::up, &Controls::yaw, &Controls::pitch}) {
    if (!has_changed(stream, controls.*axis, last.*axis)) continue;
    std::int32_t change = controls.*axis - last.*axis;
    stream.signed_field(change, small_change_order);
    controls.*axis =
        static_cast<std::int8_t>(std::clamp(last.*axis + change, -Controls::full, Controls::full));
  }
  stream.field(controls.fire);
  stream.field(controls.boost);
  if (!has_changed(stream, controls.presses, last.presses)) return;
  for (std::uint8_t& count : controls.presses) stream.field(count, 0, Controls::press_counts - 1);
}

template <typename Stream>
void input_fields(Stream& stream, Input& input) {
  stream.field(input.receipts.first_sequence, 0, UINT16_MAX);
  stream.field(input.receipts.count, 0, Receipts::most);
  for (std::size_t i = 0; i < input.receipts.count; ++i) {
    bool received = input.receipts.received[i];
    stream.field(received);
    input.receipts.received[i] = received;
  }
  stream.field(input.stamp, 0, UINT16_MAX);
  stream.field(input.tick, 0, UINT16_MAX);
  stream.field(input.view_lag, 0, Input::max_view_lag);
  stream.field(input.count, 0, Input::max_controls);
  Controls last;
  for (Controls& controls : std::span(input.controls).first(input.count)) {
    controls_fields(stream, controls, last);
    last = controls;
  }
}

}  // namespace

void send_input(const Send& send, const Input& input) {
  std::array<std::uint8_t, 256> buffer;
  BitWriter out(buffer);
  Input copy = input;
  input_fields(out, copy);
  send(Channel::state, out.bytes());
}

[[gnu::flatten]] std::optional<Input> parse_input(Bytes bytes) {
  BitReader in(bytes);
  Input input;
  input_fields(in, input);
  return in.ok() ? std::optional(input) : std::nullopt;
}

}  // namespace fogline
