#include "common/protocol/own_codec.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>
#include <type_traits>
#include <utility>

namespace fogline {
namespace {

constexpr int edge_steps = static_cast<int>(world_edge_m * Craft::steps_per_m) + 1;
constexpr int oldest_baseline_ticks = 64;
// With residuals under this, a state is never much longer than when it goes whole.
constexpr int most_residual = 1 << 13;

// The numbers that change smoothly: the velocity, and then yaw, pitch and roll.
std::array<std::int16_t*, 6> smooth_fields(Craft& craft) {
  return {&craft.velocity.x, &craft.velocity.y, &craft.velocity.z, &craft.yaw, &craft.pitch, &craft.roll};
}

// All of it is in whole numbers, so that both ends agree on any machine.
class Guess {
 public:
  Guess(const OwnCodec::Entry& before, const OwnCodec::Entry& baseline, Tick tick, int tick_rate)
      : from_(baseline.state.craft),
        carried_on_(from_),
        age_(static_cast<int>(tick - baseline.tick)),
        tick_rate_(tick_rate) {
    const Tick gap = baseline.tick - before.tick;
    if (gap <= 0 || before.state.placements != baseline.state.placements) return;
    Craft earlier = before.state.craft;
    const auto then = smooth_fields(earlier);
    const auto now = smooth_fields(carried_on_);
    for (std::size_t i = 0; i < now.size(); ++i)
      *now[i] =
          static_cast<std::int16_t>(*now[i] + static_cast<std::int16_t>(*now[i] - *then[i]) * age_ / gap);
  }

  // The velocity and the angles go on changing as they last did. Differences wrap, as the angles do.
  using Residuals = std::array<std::int32_t, 9>;
  Residuals residuals_of(Craft craft) {
    Residuals residuals{};
    for (std::size_t i = 0; i < 6; ++i)
      residuals[i] = static_cast<std::int16_t>(*smooth_fields(craft)[i] - *smooth_fields(carried_on_)[i]);
    for (int axis = 0; axis < 3; ++axis) residuals[6 + axis] = craft.position[axis] - position(craft, axis);
    return residuals;
  }

  void apply(const Residuals& residuals, Craft& craft) {
    for (std::size_t i = 0; i < 6; ++i)
      *smooth_fields(craft)[i] = static_cast<std::int16_t>(*smooth_fields(carried_on_)[i] + residuals[i]);
    for (int axis = 0; axis < 3; ++axis) craft.position[axis] = position(craft, axis) + residuals[6 + axis];
  }

  // The older the baseline, the larger the residuals that count as small.
  int golomb_order(std::size_t residual) const {
    const int doublings = std::bit_width(static_cast<unsigned>(age_)) - 1;
    return residual < 6 ? 2 + 2 * doublings : 2 * doublings;
  }

 private:
  // Each tick moves a craft by its new velocity, which is taken to have changed evenly since the baseline.
  int position(const Craft& craft, int axis) const {
    constexpr int steps_per_velocity_step = Craft::steps_per_m / Craft::steps_per_mps;
    const int twice_the_sum = from_.velocity[axis] * (age_ - 1) + craft.velocity[axis] * (age_ + 1);
    return from_.position[axis] + twice_the_sum * steps_per_velocity_step / (2 * tick_rate_);
  }

  Craft from_;
  Craft carried_on_;
  int age_;
  int tick_rate_;
};

template <typename Stream>
constexpr bool is_writer = std::is_same_v<Stream, BitWriter>;

// Returns false if the craft has yet to be sent, whole.
template <typename Stream>
bool guessed_fields(Stream& stream, Craft& craft, std::optional<Guess> guess) {
  Guess::Residuals residuals = is_writer<Stream> && guess ? guess->residuals_of(craft) : Guess::Residuals{};
  bool is_close = guess && std::ranges::all_of(
                               residuals, [](int residual) { return std::abs(residual) < most_residual; });
  stream.field(is_close);
  if (!is_close || !guess) return false;
  bool is_exact = residuals == Guess::Residuals{};  // as it is at rest
  stream.field(is_exact);
  for (std::size_t i = 0; i < residuals.size() && !is_exact; ++i)
    stream.signed_field(residuals[i], guess->golomb_order(i));
  if constexpr (!is_writer<Stream>) {
    guess->apply(residuals, craft);
    if (glm::any(glm::greaterThan(glm::abs(craft.position), glm::ivec3(edge_steps)))) stream.refuse();
  }
  return true;
}

void whole_fields(auto& stream, Craft& craft) {
  for (int axis = 0; axis < 3; ++axis) stream.field(craft.position[axis], -edge_steps, edge_steps);
  for (std::int16_t* value : smooth_fields(craft)) stream.field(*value, INT16_MIN, INT16_MAX);
}

void tool_fields(auto& stream, Craft& craft) {
  bool reloading = craft.reload != 0;
  stream.field(reloading);
  if (reloading) stream.field(craft.reload, 0, UINT8_MAX);
  bool spent = craft.charge != Craft::full_charge || craft.boosting;
  stream.field(spent);
  if (!spent) return;
  stream.field(craft.charge, 0, Craft::full_charge);
  stream.field(craft.boosting);
}

// These seldom change, so together they cost one bit.
void status_fields(auto& stream, OwnState& own, OwnState known) {
  const auto status = [](OwnState& state) {
    return std::tie(state.health, state.team, state.placements, state.hits, state.armed, state.lamp,
                    state.shielded, state.livery, state.struck_from, state.tools, state.locked,
                    state.followed);
  };
  bool same = status(own) == status(known);
  stream.field(same);
  if (same) {
    status(own) = status(known);
    return;
  }
  stream.field(own.health, 0, full_health);
  stream.field(own.team, 0, 2);
  stream.field(own.placements, 0, OwnState::counts - 1);
  stream.field(own.hits, 0, OwnState::counts - 1);
  stream.field(own.armed);
  stream.field(own.lamp);
  stream.field(own.shielded);
  stream.field(own.livery, 0, livery_count - 1);
  stream.field(own.struck_from, 0, OwnState::directions);
  stream.field(own.tools.bits, 0, ToolSet::all().bits);
  stream.field(own.locked);
  stream.field(own.followed);
}

}  // namespace

void OwnCodec::fields(auto& stream, std::int64_t sequence, Tick tick, std::optional<OwnState>& own) {
  if (!stream.present(own)) return;
  std::optional<Guess> guess;
  if (baseline_ && tick > baseline_->tick && tick - baseline_->tick <= oldest_baseline_ticks)
    guess.emplace(before_baseline_, *baseline_, tick, tick_rate_);
  if (!guessed_fields(stream, own->craft, guess)) whole_fields(stream, own->craft);
  tool_fields(stream, own->craft);
  status_fields(stream, *own, baseline_ ? baseline_->state : OwnState{});
  if (stream.present(own->echo)) stream.field(*own->echo, 0, UINT16_MAX);
  unsettled_.push_back({sequence, tick, *own});
}

void OwnCodec::write(BitWriter& out, std::int64_t sequence, Tick tick, std::optional<OwnState> own) {
  fields(out, sequence, tick, own);
}

std::optional<OwnState> OwnCodec::read(BitReader& in, std::int64_t sequence, Tick tick) {
  std::optional<OwnState> own;
  fields(in, sequence, tick, own);
  return in.ok() ? own : std::nullopt;
}

void OwnCodec::settle_through(std::int64_t last, bool received) {
  auto entry = unsettled_.begin();
  for (; entry != unsettled_.end() && entry->sequence <= last; ++entry) {
    if (received) before_baseline_ = std::exchange(baseline_, *entry).value_or(*entry);
  }
  unsettled_.erase(unsettled_.begin(), entry);
}

}  // namespace fogline
