#include <gmock/gmock.h>

#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct WeatherTest : testing::Test {
  const Configstrings& strings() const { return match.server.weather.published()->strings; }
  std::string fog() const { return strings()[cs_fog_type] + " " + strings()[cs_fog_param]; }
  float range_m() const { return match.server.weather.published()->field.range_m; }
  std::string after(const std::string& commands) {
    match.must(commands);
    return fog();
  }

  Match match;
};

TEST_F(WeatherTest, StartsAsPaleExponentialFog) {
  EXPECT_EQ(fog(), "exp 0.004");
  EXPECT_EQ(strings()[cs_fog_color], "0.93 0.94 0.95 1");
}

TEST_F(WeatherTest, CloudsAndShadingAreSetShownFadedAndLifted) {
  EXPECT_THAT(match.must("fog shading 0.5; fog clouds 6"),
              HasSubstr("6 clouds of density 0.06, shading 0.5"));
  EXPECT_EQ(strings()[cs_fog_clouds], "6 0.06");
  match.must("fog fade 2 preset peasoup; fog fade 2 clouds off");
  match.play(1);
  EXPECT_EQ(match.server.weather.published()->field.banks.size(), 3U);
  match.must("fog clouds 9 0.1; fog fade 2 shading 1");
  match.play(1);
  EXPECT_NEAR(match.server.weather.published()->field.shading, 0.75, 0.02);
  match.must("fog off");
  EXPECT_THAT(match.server.weather.published()->field.banks, testing::IsEmpty());
  match.must("fog on");
  EXPECT_EQ(strings()[cs_fog_clouds], "9 0.1");
}

TEST_F(WeatherTest, ASeaOfFogIsAsDeepOverTheArenaOfAnyMap) {
  const auto depth_m = [&] {
    return match.server.weather.published()->field.layer.top_m - match.server.world.home().y;
  };
  match.must("fog sea 104 0.02; fog thicker");
  EXPECT_NEAR(depth_m(), 130, 0.5);
  const Terrain plain(128, std::vector<std::int16_t>(std::size_t{129} * 129, 700 * 16));
  match.server.weather.set_map("plain", {}, plain);
  EXPECT_EQ(strings()[cs_fog_layer], "830 0.02");
  match.must("fog layer 200 0.02");
  EXPECT_EQ(strings()[cs_fog_layer], "200 0.02");
}

TEST_F(WeatherTest, BadValuesAreRefusedAndChangeNothing) {
  const Configstrings before = strings();
  for (const char* change : {"linear 100 100",
                             "linear 2000 1999",
                             "linear -1 5",
                             "linear 0 100001",
                             "exp -1",
                             "exp nan",
                             "exp inf",
                             "exp 1.01",
                             "exp 0.1x",
                             "exp 0.1 0.2",
                             "exp",
                             "color 1 1",
                             "color 2 0 0",
                             "color #12345",
                             "color #gg0000",
                             "range 0",
                             "range 2",
                             "none 1",
                             "layer 100",
                             "layer -1 0.1",
                             "layer 100 nan",
                             "bank 0 0 0 0 1",
                             "bank 9000 0 0 10 0.1",
                             "clouds",
                             "clouds 33",
                             "clouds 2.5",
                             "clouds 3 2",
                             "clouds off 1",
                             "shading 1.1",
                             "shading",
                             "sea 100",
                             "sea -1 0.1",
                             "fade -1 none",
                             "fade 5",
                             "fade 5 exp 2",
                             "fade 5 fade 5 none",
                             "preset ../server",
                             "cycle 5",
                             "cycle 5 mist nonesuch",
                             "for nobody none",
                             "linear 10.000001 10.000002"}) {
    const std::string reply = match.run(std::string("fog ") + change);
    EXPECT_THAT(reply, StartsWith("error: ")) << change;
    EXPECT_EQ(reply.find('\n'), std::string::npos) << change;
    match.play(0.1);
    ASSERT_EQ(strings(), before) << change;
  }
  EXPECT_THAT(match.run("fog exp 0,02"), HasSubstr("comma"));
}

TEST_F(WeatherTest, ColoursAreNumbersOrHexAndAlphaIsKept) {
  match.must("fog colour #FF800040");
  EXPECT_EQ(strings()[cs_fog_color], "1 0.5019608 0 0.2509804");
  match.must("fog color 0.1 0.2 0.3");
  EXPECT_EQ(strings()[cs_fog_color], "0.1 0.2 0.3 1");
}

TEST_F(WeatherTest, ThinnerAndThickerScaleAndStopAtTheLimits) {
  EXPECT_EQ(after("fog thicker"), "exp 0.005");
  EXPECT_EQ(after("fog thicker"), "exp 0.00625");
  EXPECT_EQ(after("fog thinner; fog thinner; fog thinner"), "exp 0.0032");
  EXPECT_EQ(after("fog exp2 0.9; fog thicker; fog thicker"), "exp2 1");
  EXPECT_EQ(after("fog linear 100 1000; fog thicker"), "linear 80 800");
  EXPECT_EQ(after("fog linear 45000 90000; fog thinner; fog thinner"), "linear 50000 100000");
  EXPECT_EQ(after("fog none; fog thinner"), "none ");
  EXPECT_EQ(after("fog thicker"), "exp 0.004");
}

TEST_F(WeatherTest, OffLiftsEveryKindAndRemembers) {
  EXPECT_EQ(after("fog layer 500 0.1; fog bank 0 0 0 100 0.1; fog toggle"), "none ");
  EXPECT_EQ(strings()[cs_fog_layer] + strings()[cs_fog_banks], "");
  EXPECT_EQ(after("fog thicker"), "none ");
  EXPECT_EQ(after("fog toggle"), "exp 0.005");
  EXPECT_EQ(strings()[cs_fog_layer], "500 0.1");
  EXPECT_EQ(after("fog off; fog color 0 0 0"), "exp 0.005");
}

TEST_F(WeatherTest, RangeKeepsTheTypeAndFollowsEpsilon) {
  for (const std::string type : {"exp 0.1", "exp2 0.1", "linear 10 20", "none", "exp 0"}) {
    EXPECT_THAT(after("fog " + type + "; fog range 300"),
                StartsWith(type == "none" ? "exp " : type.substr(0, 4)));
    EXPECT_NEAR(range_m(), 300, 0.001);
  }
  match.must("fog exp 0.01; set fog_epsilon 0.01");
  EXPECT_NEAR(range_m(), 460.5, 0.1);
}

TEST_F(WeatherTest, AFadeMovesOnEveryTickAndANewCommandTakesOverFromThere) {
  match.must("fog fade 2 linear 100 300");
  for (int tick = 0; tick < 30; ++tick) {
    const float before_m = range_m();
    match.tick();
    EXPECT_TRUE(range_m() < before_m && range_m() > 0.95f * before_m) << tick;
  }
  const float midway_m = range_m();
  match.must("fog fade 1 color 0 0 0");
  match.play(2);
  EXPECT_NEAR(range_m(), midway_m, 0.01);

  match.must("fog fade 1 exp2 0.01");
  match.play(1.1);
  EXPECT_EQ(fog(), "exp2 0.01");
  EXPECT_EQ(strings()[cs_fog_shape], "");
}

TEST_F(WeatherTest, ACycleGoesRoundUntilAChangeStopsItAndSaysSo) {
  match.must("fog cycle 1 night peasoup");
  for (const bool night : {true, false, true}) {
    match.play(1.03);
    EXPECT_EQ(match.server.weather.published()->fog.color.r < 0.1f, night);
  }
  EXPECT_THAT(match.run("fog exp 0.02"), HasSubstr("the cycle has stopped"));
  match.play(3);
  EXPECT_EQ(fog(), "exp 0.02");
}

TEST_F(WeatherTest, TheSkyStopsWithItsPresetAndOtherwiseKeepsItsOwnTime) {
  match.must("time 11; fog fade 4 preset night");
  match.play(2);
  match.must("fog exp 0.004");
  match.play(3);
  EXPECT_NEAR(match.server.weather.sky().hour, 5.5, 0.01);

  match.must("time 22 2; sky 1; fog thicker");
  match.play(1);
  EXPECT_NEAR(match.server.weather.sky().hour, 1.75, 0.01);
  match.play(2);
  EXPECT_EQ(match.run("time"), "time 22, sky 1");
}

TEST_F(WeatherTest, AFadeFromAnAbsurdFogCanBeStoppedAnywhere) {
  for (const char* fog : {"linear 0 1e-36", "exp 1e-37", "exp2 1", "linear 99999.99 100000"}) {
    match.must(fmt::format("fog {}; fog cycle 1 night", fog));
    match.play(0.1);
    EXPECT_THAT(match.run("fog cycle off"), HasSubstr("the cycle has stopped"));
  }
}

TEST_F(WeatherTest, EachPresetReplacesAllOfTheLast) {
  EXPECT_EQ(match.run("fog preset"),
            "presets: clear cloudsea cumulus dawn dusk haze mist moonlit night peasoup valley");
  for (const std::string& name : match.server.paths.presets.names()) {
    match.must("fog layer 9 0.9; fog bank 1 2 3 4 0.5; time 3; fog preset " + name);
    EXPECT_EQ(strings(), Match({"fog preset " + name}).server.weather.published()->strings) << name;
  }
}

TEST_F(WeatherTest, AnOperatorsChangesAreAnnouncedAndLogged) {
  Seat& ada = match.join("ada");
  Seat& bo = match.join("bo");
  match.must("op ada");
  match.ask(ada, "fog range 300");
  match.ask(ada, "teleport bo 1234 2000 0");
  match.ask(ada, "set fog_epsilon 0.001");
  match.play(0.2);
  EXPECT_TRUE(bo.was_told("ada set fog exp"));
  EXPECT_TRUE(bo.was_told("ada teleported bo"));
  EXPECT_TRUE(bo.was_told("ada set fog_epsilon 0.001"));
  EXPECT_FALSE(bo.was_told("1234"));
  EXPECT_THAT(match.log, testing::Contains("ada ran: fog range 300"));
}

TEST_F(WeatherTest, ALightBehindThePilotTintsTheFogSmoothly) {
  Seat& pilot = match.join("pilot");
  match.must("fog color 0.5 0.5 0.5; teleport pilot 0 2000 0 0 0; spawn light 0 2000 10 1 0 0");
  match.play(1);
  vec3 last = pilot.scene().fog_color;
  EXPECT_GT(last.r, 0.6f);
  EXPECT_LT(last.g, 0.4f);
  pilot.stick.forward = 0.5f;
  pilot.on_frame = [&] {
    EXPECT_LT(glm::distance(pilot.scene().fog_color, last), 0.01f);
    last = pilot.scene().fog_color;
  };
  match.play(3);
  EXPECT_EQ(last, vec3(128 / 255.0f));
}

TEST_F(WeatherTest, AFlareFallsAndBurnsOutAndTheLampIsOffAtSpawn) {
  Seat& pilot = match.join("pilot");
  match.must("teleport pilot 0 2000 0");
  pilot.client->press(Tool::flare);
  pilot.client->press(Tool::lamp);
  match.play(4);
  const auto flares = [&] {
    return std::ranges::count_if(pilot.scene().entities, [](const SceneEntity& entity) {
      return entity.look.color == flare_color && entity.position.y < 1980;
    });
  };
  EXPECT_EQ(flares(), 1);
  match.play(7);
  EXPECT_EQ(flares(), 0);
  EXPECT_TRUE(pilot.client->status().lamp);
  match.must("restart");
  match.play(0.3);
  EXPECT_FALSE(pilot.client->status().lamp);
}

}  // namespace
}  // namespace fogline
