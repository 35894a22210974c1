// Whole numbers and text as bytes, before compression. A writer and a reader have the same calls, so one
// function gives a layout for both, with a range on every field. The writer keeps to the range, and the
// reader refuses what is outside it.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "common/base/text.hpp"

namespace fogline {

// What a format's own streams build on. `Stream::integer` does the work.
template <typename Stream>
class Fields {  // NOLINT(bugprone-crtp-constructor-accessibility): its heirs are aggregates
 public:
  template <typename T>
  void whole(T& value, std::int64_t least, std::int64_t most) {
    auto number = static_cast<std::int64_t>(value);
    self().integer(number, least, most);
    if constexpr (!std::is_const_v<T>) value = static_cast<T>(number);
  }

  void flag(auto& value) { whole(value, 0, 1); }

  // By its bits, which are the same on every machine. No range holds a NaN.
  template <typename T>
  void real(T& value, float least, float most) {
    auto bits = std::bit_cast<std::int32_t>(value);
    whole(bits, INT32_MIN, INT32_MAX);
    if constexpr (!std::is_const_v<T>) {
      value = std::bit_cast<float>(bits);
      if (!(value >= least && value <= most)) self().refuse(), value = least;
    }
  }

  // To the nearest step. With a power of two for `steps_per_unit`, only that rounding is inexact.
  template <typename T>
  void rounded(T& value, float steps_per_unit, float least, float most) {
    const auto steps_of = [&](float units) {
      return static_cast<std::int64_t>(std::round(units * steps_per_unit));
    };
    std::int64_t steps = steps_of(value);
    whole(steps, steps_of(least), steps_of(most));
    if constexpr (!std::is_const_v<T>) value = static_cast<float>(steps) / steps_per_unit;
  }

  template <typename List>
  void count(List& list, std::size_t most) {
    std::size_t size = list.size();
    whole(size, 0, static_cast<std::int64_t>(most));
    if constexpr (!std::is_const_v<List>) list.resize(size);
  }

  template <typename Optional>
  bool present(Optional& optional) {
    bool has = optional.has_value();
    flag(has);
    if constexpr (!std::is_const_v<Optional>) {
      if (!has) optional.reset();
      if (has && !optional) optional.emplace();
    }
    return has;
  }

 private:
  Stream& self() { return static_cast<Stream&>(*this); }
};

class StreamWriter : public Fields<StreamWriter> {
 public:
  // Seven bits to a byte, the lowest first.
  void natural(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
  }
  // 0, -1, 1, -2 and so on, as 0, 1, 2, 3.
  void integer(std::int64_t number, std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX) {
    number = std::clamp(number, least, most);
    natural(static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63));
  }
  void text(std::string_view text, std::size_t max_bytes) {
    text = text.substr(0, max_bytes);
    natural(text.size());
    bytes += text;
  }

  std::string bytes;
};

// The first error sticks, and from then on every field is the least of its range. So a count cannot make a
// loop run on past the end.
class StreamReader : public Fields<StreamReader> {
 public:
  StreamReader() = default;
  explicit StreamReader(std::string_view bytes) : left_(bytes) {}

  std::uint64_t natural() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !left_.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(left_.front());
      left_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return number;
    }
    refuse();
    return 0;
  }
  std::int64_t integer() {
    const std::uint64_t number = natural();
    return static_cast<std::int64_t>(number >> 1 ^ -(number & 1));
  }
  void integer(std::int64_t& number, std::int64_t least, std::int64_t most) {
    number = integer();
    if (number < least || number > most) refuse();
    if (!ok_) number = least;
  }
  std::string_view take(std::uint64_t bytes) {
    if (bytes > left_.size()) refuse();
    return ok_ ? std::exchange(left_, left_.substr(bytes)).substr(0, bytes) : "";
  }
  // It comes out fit for a screen, a terminal or JSON.
  void text(std::string& text, std::size_t max_bytes) {
    const std::uint64_t bytes = natural();
    if (bytes > max_bytes) refuse();
    text = printable(take(bytes), max_bytes);
  }

  void refuse() { ok_ = false, left_ = {}; }
  bool ok() const { return ok_; }
  bool finished() const { return ok_ && left_.empty(); }

 private:
  std::string_view left_;
  bool ok_ = true;
};

}  // namespace fogline
