// A game mode's shared library, and the game that it made.
#pragma once

#include <filesystem>
#include <memory>

#include "common/base/result.hpp"
#include "fogline_game.h"

namespace fogline {

class Module {
 public:
  // Loads the library and creates its game. `imports` must outlive the module.
  static Result<Module> load(const std::filesystem::path& path, const FoglineImports& imports);

  // What its version of the header lacks is null.
  const FoglineExports& exports() const { return exports_; }
  void* game() const { return game_.get(); }

  template <typename Function, typename... Args>
  void call(Function FoglineExports::* function, Args... args) const {
    if (exports_.*function != nullptr) (exports_.*function)(game_.get(), args...);
  }

 private:
  Module() = default;

  FoglineExports exports_{};
  std::shared_ptr<void> game_;  // its deleter holds the library open
};

}  // namespace fogline
