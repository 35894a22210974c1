// A waypoint that is tied to an entity shows only while the pilot can see that entity.
#include "client/core/waypoints.hpp"

#include <gtest/gtest.h>

#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

struct TiedWaypoint : testing::Test {
  // Whether it shows for a token that the server has sent.
  bool shows_at(vec3 place) {
    entities.move(token, place);
    match.play(1);
    EXPECT_EQ(seat.seen(Kind::token).size(), 1);
    const std::array waypoints{Waypoint{.tied_to = "7"}};
    return !place_waypoints(waypoints, seat.scene()).empty();
  }

  Match match{{.setup = "set terrain_culling 0", .terrain = walled_bowl}};
  Seat& seat = match.join("pilot");
  ModeEntities& entities = match.server.world.mode_entities();
  ModeEntities::Handle token = entities.add({Kind::token, 2}, 7, {});
};

TEST_F(TiedWaypoint, DoesNotShowInTheMargin) {
  match.must("fog range 400; teleport pilot 0 3000 0");
  EXPECT_TRUE(shows_at({390, 3000, 0}));
  EXPECT_FALSE(shows_at({410, 3000, 0}));
}

TEST_F(TiedWaypoint, DoesNotShowBehindAHill) {
  match.must("fog none; teleport pilot 0 400 0");
  EXPECT_TRUE(shows_at({300, 400, 0}));
  EXPECT_FALSE(shows_at({6000, 500, 0}));
}

}  // namespace
}  // namespace fogline
