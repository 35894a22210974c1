// Free flight: no guns, no damage and no score. Bots go sightseeing.
#include <vector>

#include "server/games/api.hpp"

namespace fogline::games {
namespace {

constexpr float sightseeing_m = 1200;
constexpr float sightseeing_height_m = 150;

class FreeFlight {
 public:
  explicit FreeFlight(Api api) : api_(api) {}

  void restart() {
    for (const int pilot : pilots_) {
      api_.call(&FoglineImports::spawn, pilot, nullptr, 0.0f);
      send_sightseeing(pilot);
    }
  }

  void joined(int pilot) {
    pilots_.push_back(pilot);
    send_sightseeing(pilot);
  }

  void left(int pilot) { std::erase(pilots_, pilot); }

 private:
  void send_sightseeing(int pilot) const {
    api_.call(
        &FoglineImports::order, pilot,
        FoglineOrder{FOGLINE_GUARD, c_vec(api_.home() + vec3(0, sightseeing_height_m, 0)), sightseeing_m});
  }

  Api api_;
  std::vector<int> pilots_;
};

constexpr FoglineExports exports = exports_of<FreeFlight>({});

}  // namespace
}  // namespace fogline::games

const FoglineExports* fogline_game() {
  return &fogline::games::exports;
}
