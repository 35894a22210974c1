// Bit streams, least significant bit first. Writer and reader offer the same `field` calls, so one function
// template both writes and reads a message.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

namespace fogline {

using Bytes = std::span<const std::uint8_t>;

static_assert(std::endian::native == std::endian::little,
              "words are copied to and from the wire as they are");

constexpr int bits_for(std::int64_t least, std::int64_t most) {
  return std::bit_width(static_cast<std::uint64_t>(most - least));
}

struct Code {
  std::uint64_t bits;
  unsigned length;
};

// Exp-Golomb: short for small values. Each step of `order` doubles what counts as small.
constexpr Code golomb(std::uint32_t value, int order) {
  const std::uint64_t shifted = value + (std::uint64_t{1} << order);
  const unsigned top = 63 ^ __builtin_clzll(shifted);
  const unsigned zeros = top - order;
  return {((shifted ^ std::uint64_t{1} << top) * 2 + 1) << zeros, zeros + 1 + top};
}

// 0, -1, 1, -2 and so on.
constexpr Code signed_golomb(std::int32_t value, int order) {
  return golomb(static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31), order);
}

constexpr Code operator+(Code first, Code second) {
  return {first.bits | second.bits << first.length, first.length + second.length};
}

class BitWriter {
 public:
  static constexpr std::size_t slack_bytes = 8;  // every write stores a whole word
  static constexpr unsigned most_bits = 56;

  explicit BitWriter(std::span<std::uint8_t> buffer) : buffer_(buffer) { buffer[0] = 0; }

  // Up to `most_bits`. The word that it stores always covers the byte in which the next write starts.
  void put(std::uint64_t value, unsigned count) {
    assert(count <= most_bits && value >> count == 0 && size() + slack_bytes <= buffer_.size());
    std::uint8_t* const next = buffer_.data() + position_ / 8;
    const std::uint64_t word = *next | value << position_ % 8;
    std::memcpy(next, &word, sizeof word);
    position_ += count;
  }

  void put(Code code) { put(code.bits, code.length); }

  template <typename T>
  void field(const T& value, std::int64_t least, std::int64_t most) {
    const auto number = static_cast<std::int64_t>(value);  // NOLINT(bugprone-signed-char-misuse): a number
    assert(number >= least && number <= most);
    put(number - least, bits_for(least, most));
  }
  void field(bool value) { put(value, 1); }
  void signed_field(std::int32_t value, int order) { put(signed_golomb(value, order)); }
  void field(const std::string& text, std::size_t max_bytes) {
    const std::string_view sent = std::string_view(text).substr(0, max_bytes);
    field(sent.size(), 0, static_cast<std::int64_t>(max_bytes));
    for (const char c : sent) put(static_cast<std::uint8_t>(c), 8);
  }
  template <typename List>
  void count(const List& list, std::size_t most) {
    field(list.size(), 0, static_cast<std::int64_t>(most));
  }
  template <typename Optional>
  bool present(const Optional& optional) {
    field(optional.has_value());
    return optional.has_value();
  }

  std::size_t size() const { return (position_ + 7) / 8; }
  Bytes bytes() const { return buffer_.first(size()); }

 private:
  std::span<std::uint8_t> buffer_;
  std::size_t position_ = 0;
};

// Past the end it reads zeros, and a field out of range reads as its least value. Either makes `ok` false for
// good, so a caller checks once.
class BitReader {
 public:
  explicit BitReader(Bytes bytes) : bytes_(bytes) {}

  std::uint64_t get(int count) {
    const std::uint64_t value = peek() & ((std::uint64_t{1} << count) - 1);
    position_ += count;
    return value;
  }

  // Values stay under 2^26, so callers can add them without overflow.
  std::uint32_t get_golomb(int order) {
    const std::uint64_t word = peek();
    const int zeros = std::countr_zero(word);
    const int top = zeros + order;
    if (top > 25) return refuse();
    position_ += zeros + 1 + top;
    return (word >> (zeros + 1) & ((1U << top) - 1)) + (1U << top) - (1U << order);
  }

  std::int32_t get_signed(int order) {
    const std::uint32_t value = get_golomb(order);
    return static_cast<std::int32_t>(value >> 1 ^ (0 - (value & 1)));
  }

  template <typename T>
  void field(T& value, std::int64_t least, std::int64_t most) {
    const auto offset = static_cast<std::int64_t>(get(bits_for(least, most)));
    value = static_cast<T>(least + (offset <= most - least ? offset : refuse()));
  }
  void field(bool& value) { value = get(1) != 0; }
  void signed_field(std::int32_t& value, int order) { value = get_signed(order); }
  void field(std::string& text, std::size_t max_bytes) {
    count(text, max_bytes);
    for (char& c : text) c = static_cast<char>(get(8));
  }
  template <typename List>
  void count(List& list, std::size_t most) {
    std::size_t size = 0;
    field(size, 0, static_cast<std::int64_t>(most));
    list.resize(size);
  }
  template <typename Optional>
  bool present(Optional& optional) {
    optional.reset();
    if (get(1) != 0) optional = typename Optional::value_type{};
    return optional.has_value();
  }

  std::uint32_t refuse() {
    position_ = bytes_.size() * 8 + 1;
    return 0;
  }
  bool ok() const { return position_ <= bytes_.size() * 8; }

 private:
  std::uint64_t peek() const {
    std::uint64_t word = 0;
    const std::size_t at = position_ / 8;
    if (at + sizeof word <= bytes_.size()) {
      std::memcpy(&word, &bytes_[at], sizeof word);
    } else {
      for (std::size_t i = bytes_.size(); i > at; --i) word = word << 8 | bytes_[i - 1];
    }
    return word >> position_ % 8;
  }

  Bytes bytes_;
  std::size_t position_ = 0;
};

// Counters cross the wire as their low 16 bits. This is the full value nearest to a known one.
constexpr std::int64_t unwrap(std::uint16_t low_bits, std::int64_t near) {
  return near + static_cast<std::int16_t>(low_bits - static_cast<std::uint16_t>(near));
}

}  // namespace fogline
