#include "common/protocol/input.hpp"

namespace fogline {
namespace {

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
    bool same = controls == last;
    stream.field(same);
    if (same) {
      controls = last;
      continue;
    }
    for (std::int8_t* axis :
         {&controls.forward, &controls.right, &controls.up, &controls.yaw, &controls.pitch}) {
      stream.field(*axis, -Controls::full, Controls::full);
    }
    stream.field(controls.fire);
    stream.field(controls.lamp_presses, 0, Controls::press_counts - 1);
    stream.field(controls.flare_presses, 0, Controls::press_counts - 1);
    last = controls;
  }
}

}  // namespace

void send_input(const Send& send, const Input& input) {
  std::array<std::uint8_t, 160> buffer;
  BitWriter out(buffer);
  Input copy = input;
  input_fields(out, copy);
  send(Channel::state, out.bytes());
}

std::optional<Input> parse_input(Bytes bytes) {
  BitReader in(bytes);
  Input input;
  input_fields(in, input);
  return in.ok() ? std::optional(input) : std::nullopt;
}

}  // namespace fogline
