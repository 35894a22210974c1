// Several motions, word by word, so that loops over them are vectorised.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "common/protocol/motion.hpp"

namespace fogline {

template <std::size_t Count>
class alignas(Count * sizeof(int)) MotionLanes {
 public:
  [[gnu::always_inline]] int position(int axis, std::size_t lane) const { return words_[axis][lane]; }
  [[gnu::always_inline]] std::uint32_t tick(std::size_t lane) const { return words_[tick_word][lane]; }
  [[gnu::always_inline]] int velocity(int axis, std::size_t lane) const { return half(axis, lane); }
  [[gnu::always_inline]] int angle(int axis, std::size_t lane) const { return half(3 + axis, lane); }

  [[gnu::always_inline]] void get(std::size_t lane, Motion& motion) const {
#pragma GCC unroll 7
    for (std::size_t word = 0; word < word_count; ++word)
      std::memcpy(reinterpret_cast<char*>(&motion) + word * sizeof(int), &words_[word][lane], sizeof(int));
  }
  [[gnu::always_inline]] void set(std::size_t lane, const Motion& motion) {
#pragma GCC unroll 7
    for (std::size_t word = 0; word < word_count; ++word)
      std::memcpy(&words_[word][lane], bytes_of(motion, word), sizeof(int));
  }
  [[gnu::always_inline]] void set(std::size_t lane, glm::ivec3 position, std::uint32_t tick,
                                  glm::ivec3 velocity, glm::ivec3 angles) {
    const auto pair = [](int low, int high) { return (low & 0xFFFF) | high * 0x10000; };
    words_[0][lane] = position.x;
    words_[1][lane] = position.y;
    words_[2][lane] = position.z;
    words_[tick_word][lane] = static_cast<int>(tick);
    words_[4][lane] = pair(velocity.x, velocity.y);
    words_[5][lane] = pair(velocity.z, angles.x);
    words_[6][lane] = pair(angles.y, angles.z);
  }

  // Fills every lane from `motion_of(lane)`, four lanes by four words at a time.
  template <bool OnlyPositions = false, typename MotionOf>
  [[gnu::always_inline]] void gather(MotionOf motion_of) {
#pragma GCC unroll 4
    for (std::size_t first = 0; first < Count; first += 4) {
      const std::array<const Motion*, 4> motions{&motion_of(first), &motion_of(first + 1),
                                                 &motion_of(first + 2), &motion_of(first + 3)};
      const auto copy_from = [&](std::size_t word, std::size_t words) __attribute__((always_inline)) {
        const Square square = transposed([&](std::size_t i) { return bytes_of(*motions[i], word); });
#pragma GCC unroll 4
        for (std::size_t i = 0; i < words; ++i)
          std::memcpy(&words_[word + i][first], &square[i], sizeof(Four));
      };
      copy_from(0, tick_word);
      if constexpr (!OnlyPositions) copy_from(tick_word, 4);
    }
  }

  // The reverse.
  [[gnu::always_inline]] void scatter(std::array<Motion, Count>& motions) const {
#pragma GCC unroll 4
    for (std::size_t first = 0; first < Count; first += 4) {
      const auto copy_from = [&](std::size_t word) __attribute__((always_inline)) {
        const Square square = transposed([&](std::size_t i) { return &words_[word + i][first]; });
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i)
          std::memcpy(reinterpret_cast<char*>(&motions[first + i]) + word * sizeof(int), &square[i],
                      sizeof(Four));
      };
      copy_from(0);
      copy_from(tick_word);
    }
  }

 private:
  static constexpr std::size_t tick_word = 3;
  static constexpr std::size_t word_count = 7;
  static_assert(sizeof(Motion) == word_count * sizeof(int) &&
                offsetof(Motion, tick) == tick_word * sizeof(int) &&
                offsetof(Motion, velocity) < offsetof(Motion, angles) && Count % 4 == 0);
  using Four [[gnu::vector_size(16)]] = int;
  struct Square {
    Four rows[4];  // NOLINT(modernize-avoid-c-arrays): a template's argument would lose its vector size

    const Four& operator[](std::size_t i) const { return rows[i]; }
  };

  static const char* bytes_of(const Motion& motion, std::size_t word) {
    return reinterpret_cast<const char*>(&motion) + word * sizeof(int);
  }

  template <typename RowAt>
  [[gnu::always_inline]] static Square transposed(RowAt row_at) {
    const auto row = [&](std::size_t i) {
      Four four;
      std::memcpy(&four, row_at(i), sizeof four);
      return four;
    };
    const auto lows = [](Four a, Four b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); };
    const auto highs = [](Four a, Four b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); };
    const Square half{lows(row(0), row(2)), lows(row(1), row(3)), highs(row(0), row(2)),
                      highs(row(1), row(3))};
    return {lows(half[0], half[1]), highs(half[0], half[1]), lows(half[2], half[3]), highs(half[2], half[3])};
  }

  // The velocity and the angles are two to a word.
  [[gnu::always_inline]] int half(int index, std::size_t lane) const {
    const auto word = static_cast<unsigned>(words_[tick_word + 1 + index / 2][lane]);
    return static_cast<int>(index % 2 == 0 ? word << 16 : word) >> 16;
  }

  std::array<std::array<int, Count>, word_count> words_{};
};

}  // namespace fogline
