// Free flight: no guns, no damage and no score. Bots go sightseeing.
#include <map>

#include "server/games/bot.hpp"

namespace fogline::games {
namespace {

constexpr float sightseeing_m = 1200;

class FreeFlight {
 public:
  explicit FreeFlight(Api api) : api_(api) {}

  void restart() {
    for (const int pilot : pilots_) api_.call(&FoglineImports::spawn, pilot, nullptr, 0.0f);
  }

  void tick(float dt) {
    for (auto& [pilot, bot] : bots_) bot.think(dt, Bot::Temper::peaceful, sightseeing_m);
  }

  void joined(int pilot) {
    pilots_.push_back(pilot);
    if (api_.pilot(pilot).is_bot) bots_.try_emplace(pilot, api_, pilot);
  }

  void left(int pilot) {
    std::erase(pilots_, pilot);
    bots_.erase(pilot);
  }

 private:
  Api api_;
  std::vector<int> pilots_;
  std::map<int, Bot> bots_;
};

constexpr FoglineExports exports = exports_of<FreeFlight>({});

}  // namespace
}  // namespace fogline::games

const FoglineExports* fogline_game() {
  return &fogline::games::exports;
}
