#include "server/modes/module.hpp"

#include <cstddef>
#include <cstring>

#include "common/base/shared_library.hpp"

namespace fogline {

Result<Module> Module::load(const std::filesystem::path& path, const FoglineImports& imports) {
  const std::string name = path.filename().string();
  const Result<SharedLibrary> library = SharedLibrary::load(path);
  if (!library) return fail("cannot load {}: {}", name, library.error());

  const auto entry = reinterpret_cast<decltype(&fogline_game)>(library->find("fogline_game"));
  const FoglineExports* exports = entry != nullptr ? entry() : nullptr;
  if (exports == nullptr) return fail("{} is not a game mode: it gives no fogline_game()", name);
  if (exports->version < 1 || exports->version > FOGLINE_GAME_VERSION) {
    return fail("{} was built for version {} of fogline_game.h, and this server has version {}", name,
                exports->version, FOGLINE_GAME_VERSION);
  }
  void* game = exports->create != nullptr ? exports->create(&imports) : nullptr;
  if (game == nullptr) return fail("{} refused to start", name);

  Module module;
  std::memcpy(&module.exports_, exports,
              exports->version == 1 ? offsetof(FoglineExports, commands) : sizeof *exports);
  module.game_ = std::shared_ptr<void>(game, [library, exports](void* state) {
    if (exports->destroy != nullptr) exports->destroy(state);
  });
  return module;
}

}  // namespace fogline
