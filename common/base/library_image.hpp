// A shared library's file as bytes, which each system's loader checks and copies before it runs them.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace fogline {

inline Result<std::string> read_image(const std::filesystem::path& path) {
  constexpr std::uintmax_t max_library_bytes = 256 << 20;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return fail("{}", error.message());
  if (size > max_library_bytes) return fail("it is over the limit of {} MiB", max_library_bytes >> 20);
  std::ifstream file(path, std::ios::binary);
  if (!file) return fail("{}", std::generic_category().message(errno));
  std::string image(size, '\0');
  image.resize(file.read(image.data(), std::ssize(image)).gcount());
  return image;
}

template <typename T>
std::optional<T> read_at(std::string_view image, std::uint64_t offset) {
  if (offset > image.size() || image.size() - offset < sizeof(T)) return std::nullopt;
  T value{};
  std::memcpy(&value, &image[offset], sizeof value);
  return value;
}

}  // namespace fogline
