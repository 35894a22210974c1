// Bad input is a returned error, with a message for a person.
#pragma once

#include <fmt/format.h>

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace fogline {

template <typename T = void>
using Result = tl::expected<T, std::string>;

template <typename... Args>
tl::unexpected<std::string> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(fmt::format(format, std::forward<Args>(args)...));
}

// Hands a failed result's error on, as a result of any type.
template <typename T>
tl::unexpected<std::string> failure(const Result<T>& result) {
  return tl::unexpected(result.error());
}

}  // namespace fogline
