// The two things that cross the wire on every tick: the own craft one way, and the controls the other.
#include "common/protocol/own_codec.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "client/core/random_controls.hpp"
#include "common/net/seal.hpp"
#include "tests/support/match.hpp"

namespace fogline {
namespace {

auto all_of(const OwnState& own) {
  return std::tie(own.craft, own.health, own.team, own.placements, own.hits, own.armed, own.lamp,
                  own.shielded, own.echo, own.livery, own.struck_from, own.tools, own.locked);
}

RC_GTEST_PROP(OwnCodec, AnyFlightArrivesExactlyThroughAnyLossAndLag, (std::uint64_t seed)) {
  Random random(seed);
  const Terrain terrain = low_hills({});
  const int tick_rate = 30 + static_cast<int>(random.below(91));
  const int lag = 1 + static_cast<int>(random.below(random.chance(0.5f) ? 10 : 80));
  OwnCodec server(tick_rate);
  OwnCodec client(tick_rate);
  RandomControls controls(seed, 0, true);
  OwnState own;
  std::vector<bool> received;
  for (Tick tick = 0; tick < 300; ++tick) {
    if (tick == 0 || random.chance(0.02f)) {
      const vec3 anywhere(random.between(-9000, 9000), random.between(0, 4000), random.between(-9000, 9000));
      own.craft = Craft::placed(terrain, anywhere, random.between(170, 190));
      own.placements = random.below(2);
    }
    const Controls held = controls.next(own.craft, tick_rate);
    work_tools(own.craft, held.tools_wanted({}), tick_rate);
    fly(own.craft, held, terrain, tick_rate);
    for (bool* flag : {&own.armed, &own.lamp, &own.shielded, &own.locked})
      *flag = *flag != random.chance(0.03f);
    for (std::uint8_t* count :
         {&own.health, &own.team, &own.hits, &own.livery, &own.struck_from, &own.tools.bits})
      *count = random.chance(0.03f) ? random.below(3) : *count;
    own.echo = random.chance(0.5f) ? std::optional<std::uint16_t>(random.next()) : std::nullopt;

    if (tick >= lag) server.settle_through(tick - lag, received[tick - lag]);
    std::array<std::uint8_t, 48 + BitWriter::slack_bytes> buffer{};
    BitWriter out(buffer);
    server.write(out, tick, tick, own);
    RC_ASSERT(out.size() <= 36U);
    received.push_back(random.chance(0.7f));
    if (!received.back()) continue;
    client.settle_through(tick - lag, true);
    BitReader in(out.bytes());
    RC_ASSERT(all_of(client.read(in, tick, tick).value()) == all_of(own));
  }
}

TEST(WireFormat, OfTheOwnCraftAndOfInputsIsPinnedToo) {
  OwnCodec codec(30);
  std::array<std::uint8_t, 100> buffer{};
  BitWriter out(buffer);
  for (std::int16_t tick = 0; tick < 3; ++tick) {
    const Craft craft{{1000 * tick, 5, -7}, {7500, 0, 3 * tick}, static_cast<std::int16_t>(90 * tick * tick)};
    codec.write(out, tick, tick, OwnState{.craft = craft, .health = 80, .echo = 9});
    codec.settle_through(tick, true);
  }
  EXPECT_EQ(to_hex(out.bytes()),
            "050000320000a4ffff87a91300100010001000100010500000e0cf0480250ac42500847e4e005812205b"
            "0240e88b130000");

  const Input input{{7, 2, 1}, 300, 40,
                    5,         3,   {{{.forward = 127, .yaw = 9}, {.forward = 127, .yaw = 4, .fire = true}}}};
  send_input([](Channel, Bytes bytes) { EXPECT_EQ(to_hex(bytes), "070002620940012866d0802a4443060bf800"); },
             input);
}

RC_GTEST_PROP(Inputs, AnyControlsArriveExactly, (std::uint64_t seed)) {
  Random random(seed);
  Input input{.receipts = {.count = Receipts::most}, .count = Input::max_controls};
  const float restlessness = random.unit() * 1.2f;
  Controls held;
  for (Controls& controls : input.controls) {
    for (std::int8_t* axis : {&held.forward, &held.right, &held.up, &held.yaw, &held.pitch})
      *axis = random.chance(restlessness) ? control_axis(random.between(-3, 3)) : *axis;
    for (std::uint8_t& presses : held.presses)
      presses = random.chance(restlessness) ? random.below(Controls::press_counts) : presses;
    held.boost = held.boost != random.chance(restlessness);
    held.fire = held.fire != random.chance(restlessness);
    controls = held;
  }
  send_input([&](Channel, Bytes bytes) { RC_ASSERT(parse_input(bytes).value().controls == input.controls); },
             input);
}

// 80 bytes a second are left for ENet's pings and their acknowledgements.
TEST(Traffic, OfOnePilotFlyingAloneStaysWithinItsBudgetOnceSealed) {
  constexpr std::size_t header_bytes = 28 + seal_overhead_bytes;
  constexpr int seconds = 20;
  for (const double delay_s : {0.0, 0.125}) {
    Match match;
    Seat& pilot = match.join("pilot", {.delay_s = delay_s});
    match.must("teleport pilot 0 2000 0");
    match.play(2);
    RandomControls controls(1, 0, false);
    match.before_tick = [&] {
      const Controls held = controls.next(match.pilot(pilot).craft, 30);
      const auto share = [](std::int8_t axis) { return static_cast<float>(axis) / Controls::full; };
      pilot.stick = {share(held.forward), share(held.right), share(held.up), share(held.yaw),
                     share(held.pitch)};
    };
    std::size_t up_bytes = 0;
    pilot.tamper = [&](Channel channel, Bytes bytes, const Send& send) {
      up_bytes += bytes.size() + header_bytes;
      send(channel, bytes);
    };
    std::size_t down_bytes = 0;
    pilot.on_sent = [&](Channel, Bytes bytes) { down_bytes += bytes.size() + header_bytes; };
    match.play(seconds);
    fmt::print("{} s each way: {} bytes a second down, {} up\n", delay_s, down_bytes / seconds,
               up_bytes / seconds);
    EXPECT_LE(down_bytes / seconds, 2300 - 80);
    EXPECT_LE(up_bytes / seconds, 2400 - 80);
  }
}

}  // namespace
}  // namespace fogline
