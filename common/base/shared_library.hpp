// Code that is loaded while a program runs. The platform's calls for that are all behind this.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "common/base/result.hpp"

namespace fogline {

// Its copies share one loaded library, which is unloaded with the last of them.
class SharedLibrary {
 public:
  static const std::string_view extension;  // of such a file on this system, with its dot

  // Loads the file as it is now. Changing it later does no harm, and loading it again gives the new code.
  static Result<SharedLibrary> load(const std::filesystem::path& path);

  // Null if the library has no such symbol.
  void* find(const char* symbol) const;

 private:
  explicit SharedLibrary(std::shared_ptr<void> handle) : handle_(std::move(handle)) {}

  std::shared_ptr<void> handle_;
};

}  // namespace fogline
