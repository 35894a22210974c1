// The layout of an update: a motion, coded against an earlier one that the client is known to have.
#pragma once

#include <array>
#include <cstdint>

#include "common/protocol/bits.hpp"
#include "common/protocol/motion.hpp"

namespace fogline {

Motion read_update(BitReader& in, MotionCodec codec, std::uint32_t tick, const Motion& base);

// A server writes many, so it works them out several at a time.
class UpdateBatch {
 public:
  static constexpr std::size_t lanes = 8;
  struct Source {
    const Motion* motion;
    const Motion* base;
  };

  // Against an old baseline the residuals are long, and their last bits are wasted on an entity that is far
  // off. Such an update is rounded, which puts it out by at most `coarse_error_steps`.
  static constexpr float coarse_error_steps = 5.5f;
  struct Rounding {
    vec3 eye;
    float from_m;
  };

  void encode(const Source* sources, MotionCodec codec, std::uint32_t tick, const Rounding& rounding);

  // What the client will have.
  const Motion& received(std::size_t lane) const { return received_[lane]; }

  [[gnu::always_inline]] void write(BitWriter& out, std::size_t lane) const {
    const auto code = [lane](const Codes& codes) { return Code{codes.bits[lane], codes.lengths[lane]}; };
    if (is_short_[lane] != 0) [[likely]] {
      out.put(code(flags_) + code(axes_[2]) + code(axes_[1]));
      out.put(code(axes_[0]));
    } else {
      out.put(code(flags_));
      out = write_long(out, lane);
    }
  }

 private:
  template <typename T>
  using Lanes = std::array<T, lanes>;
  struct Codes {
    Lanes<std::uint32_t> bits, lengths;
  };
  struct Residuals {
    Lanes<int> values, orders;  // a negative order if it is not sent
  };

  BitWriter write_long(BitWriter out, std::size_t lane) const;

  Codes flags_;
  Lanes<int> is_short_;
  std::array<Codes, 3> axes_;  // if it is short
  std::array<std::array<Residuals, 3>, 3> residuals_;
  Lanes<Motion> received_;
};

}  // namespace fogline
