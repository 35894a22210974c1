// A mode that says on every tick which build of it is running.
#include <fogline_game.h>

// g++ makes an inline variable unique in the process, across all libraries.
inline const char* build_name = "build " BUILD;

const FoglineExports* fogline_game() {
  static const FoglineExports exports{
      .version = FOGLINE_GAME_VERSION,
      .create = [](const FoglineImports* api) -> void* { return new FoglineImports(*api); },
      .destroy = [](void* game) { delete static_cast<FoglineImports*>(game); },
      .tick =
          [](void* game, float /*seconds*/) {
            const auto* api = static_cast<FoglineImports*>(game);
            api->set_headline(api->server, build_name);
          }};
  return &exports;
}
