// Text, and records of fixed size, as the bytes of a datagram.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>

#include "common/protocol/bits.hpp"

namespace fogline {

inline Bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// It has no padding, so its bytes are its fields, in order.
template <typename T>
concept WireRecord = std::has_unique_object_representations_v<T>;

template <WireRecord T>
Bytes record_bytes(const T& record) {
  return {reinterpret_cast<const std::uint8_t*>(&record), sizeof record};
}

// The record that `bytes` start with, if there are enough of them.
template <WireRecord T>
std::optional<T> leading_record(Bytes bytes) {
  if (bytes.size() < sizeof(T)) return std::nullopt;
  T record;
  std::memcpy(&record, bytes.data(), sizeof record);
  return record;
}

}  // namespace fogline
