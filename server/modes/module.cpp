#include "server/modes/module.hpp"

#include <dlfcn.h>
#include <link.h>

#include <fstream>

namespace fogline {
namespace {

// The loader maps a half-copied library without complaint, and the first touch of it kills the process.
bool is_cut_short(const std::filesystem::path& path) {
  ElfW(Ehdr) header{};
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(&header), sizeof header) || header.e_ident[EI_MAG0] != ELFMAG0)
    return false;
  const auto size = static_cast<std::uint64_t>(file.seekg(0, std::ios::end).tellg());
  return size < header.e_shoff + std::uint64_t{header.e_shnum} * header.e_shentsize;
}

}  // namespace

Result<Module> Module::load(const std::filesystem::path& path, const FoglineImports& imports) {
  const std::string name = path.filename().string();
  if (is_cut_short(path)) return fail("cannot load {}: the file is cut short", name);
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) return fail("cannot load {}: {}", name, dlerror());
  const std::shared_ptr<void> library(handle, dlclose);

  const auto entry = reinterpret_cast<decltype(&fogline_game)>(dlsym(handle, "fogline_game"));
  const FoglineExports* exports = entry != nullptr ? entry() : nullptr;
  if (exports == nullptr) return fail("{} is not a game mode: it gives no fogline_game()", name);
  if (exports->version != FOGLINE_GAME_VERSION) {
    return fail("{} was built for version {} of fogline_game.h, and this server has version {}", name,
                exports->version, FOGLINE_GAME_VERSION);
  }
  void* game = exports->create != nullptr ? exports->create(&imports) : nullptr;
  if (game == nullptr) return fail("{} refused to start", name);

  Module module;
  module.exports_ = exports;
  module.game_ = std::shared_ptr<void>(game, [library, exports](void* state) {
    if (exports->destroy != nullptr) exports->destroy(state);
  });
  return module;
}

}  // namespace fogline
