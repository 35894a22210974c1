// What the HUD says, and where.
#include "tests/e2e/window/stage.hpp"

namespace fogline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Scoreboard full_board(bool teams) {
  Scoreboard board{
      .mode = "capture", .headline = "First to three captures", .ends_at = 20'000, .players = 40};
  for (int place = 1; place <= static_cast<int>(max_score_rows); ++place) {
    board.leaders.push_back({.place = place,
                             .name = fmt::format("{}WWWWWWWWWWWWWWWWWW", place),
                             .team = teams ? 1 + place % 2 : 0,
                             .score = 1000 - place,
                             .deaths = 120,
                             .kills = 340,
                             .is_bot = place == 3,
                             .ping_ms = 250});
  }
  board.own = {.place = 33, .name = "ann", .team = teams ? 1 : 0, .ping_ms = 37};
  if (teams) board.team_scores = {1, 2};
  return board;
}

struct TheHud : Stage {
  // It is drawn on every frame, as in the game, since feedback lasts only one.
  void play(double seconds) {
    ann.on_frame = [this] { draw(); };
    match.play(seconds);
    ann.on_frame = {};
  }
};

TEST(HudLayout, NoTwoPanelsOverlapAtAnySize) {
  Canvas canvas;
  for (int width = 480; width <= 3840; width += 56) {
    for (int height = 270; height <= 2160; height += 45) {
      canvas.begin({width, height});
      for (const bool net_map : {false, true}) {
        const auto [compact, a, b, c, d, e, f, g, h, i, j] = HudLayout(canvas.size(), canvas.em(), net_map);
        const std::array panels{a, b, c, d, e, f, g, h, i, j};
        for (const Rect& panel : panels) {
          ASSERT_TRUE(canvas.screen().contains(panel.from) && canvas.screen().contains(panel.to) &&
                      panel.height() > canvas.em())
              << width << "x" << height << " #" << &panel - panels.data();
          ASSERT_EQ(std::ranges::count_if(
                        panels, [&](const Rect& other) { return panel.inset(0.01f).overlaps(other); }),
                    1)
              << width << "x" << height << " #" << &panel - panels.data();
        }
      }
    }
  }
}

TEST_F(TheHud, StaysTidyWithEverythingOnItAndACrowdAhead) {
  for (int i = 0; i < 14; ++i) {
    match.join(fmt::format("crowd{}", i));
    match.must(fmt::format("teleport crowd{} {} {} -300", i, 12 * (i % 5), 2500 + 12 * (i / 5)));
  }
  match.must("op ann");
  match.play(1);
  EXPECT_THAT(words(), HasSubstr("crowd"));

  const std::string long_text =
      "A long line, of the kind that a mode or a talkative pilot may send at any time";
  tell(PilotStatus{.hud_line = long_text, .fog_keys = true, .waiting = true});
  tell(Objectives{.waypoints = {{"flag", {255, 0, 0}, {0, 2500, -300}},
                                {"base", {0, 0, 255}, {0, 2500, -310}},
                                {"behind", {0, 0, 255}, {0, 2500, 900}}}});
  for (int i = 0; i < 30; ++i)
    interface.show({static_cast<Notice::Topic>(i % 5), "someone: " + long_text}, match.now_s());
  interface.figures = true;
  for (const bool teams : {false, true}) {
    tell(full_board(teams));
    interface.net_map = teams;
    expect_tidy("the HUD");
    interface.scores = true;
    expect_tidy("the scores");
    interface.scores = false;
  }
  interface.set_focus(Interface::Focus::chat);
  expect_tidy("chat");
  interface.escape();
  interface.help = true;
  expect_tidy("the help");
}

TEST_F(TheHud, ANameIsReadableOrAbsent) {
  match.join("bo");
  const auto words_at = [&](int range_m) {
    match.must(fmt::format("teleport bo 0 2500 -200; fog range {}", range_m));
    match.play(1);
    return words();
  };
  EXPECT_THAT(words_at(1000), HasSubstr(isolated("bo") + "  200 m"));
  EXPECT_THAT(words_at(230), Not(HasSubstr("200 m")));
  EXPECT_EQ(contacts.size(), 1) << "though the craft itself still shows, faintly";
}

TEST_F(TheHud, OffersOnlyTheKeysThatThePlayerMayUse) {
  match.play(5);  // until she is armed
  EXPECT_THAT(words(), AllOf(Not(HasSubstr("\nfog\n")), Not(HasSubstr("net map")), HasSubstr("missile")));
  interface.help = true;
  EXPECT_THAT(words(),
              AllOf(Not(HasSubstr("Thinner fog")), Not(HasSubstr("Team chat")), HasSubstr("Missile")));
  match.must("set fog_keys all; mode freeflight");
  match.play(5);
  EXPECT_THAT(words(), AllOf(HasSubstr("Thinner fog"), Not(HasSubstr("Net map")), Not(HasSubstr("Missile"))));
  interface.help = false;
  EXPECT_THAT(words(), AllOf(HasSubstr("\nfog\n"), Not(HasSubstr("missile")), Not(HasSubstr("frames/s"))));
}

TEST_F(TheHud, SaysWhyAToolWasRefused) {
  for (int presses = 0; presses < 3; ++presses) {
    EXPECT_THAT(words(), Not(HasSubstr("needs")));
    ann.client->press(Tool::smoke);
    play(0.1);
  }
  EXPECT_THAT(words(), HasSubstr(fmt::format("The smoke needs {} energy", cost_of(Tool::smoke))));
  match.play(2);
  EXPECT_THAT(words(), Not(HasSubstr("needs")));
}

TEST_F(TheHud, WarnsOfAMissileAndShowsTheBlipOfAPing) {
  Seat& bo = match.join("bo");
  ann.stick.up = bo.stick.up = 0.01f;  // so that neither is a newcomer
  match.play(6);
  match.must("teleport ann 0 2500 0 0 0; teleport bo 0 2500 -700 180 0; fog range 300");
  match.play(0.5);
  bo.client->press(Tool::ping);
  match.play(0.5);
  EXPECT_THAT(words(), AllOf(testing::ContainsRegex("ping  [67][05]0 m"), Not(HasSubstr("MISSILE"))));
  match.must("fog none");
  match.play(0.5);
  bo.client->press(Tool::missile);
  match.play(0.5);
  EXPECT_THAT(words(), HasSubstr("MISSILE"));
}

TEST_F(TheHud, WarnsOfTheGroundOnlyOnACourseThatHitsItHard) {
  Scene scene = ann.scene();
  const auto warns = [&](float height_m, vec3 velocity) {
    scene.own.position.y = scene.terrain->surface(0, 0) + height_m;
    scene.own.velocity = velocity;
    return ground_is_near(scene);
  };
  EXPECT_TRUE(warns(150, {0, -100, 0}));
  EXPECT_FALSE(warns(400, {0, -100, 0}));
  EXPECT_FALSE(warns(10, {0, -15, 0}));
  EXPECT_FALSE(warns(10, {0, 100, 0}));
}

TEST_F(TheHud, DamageIsShownOnTheSideThatItCameFrom) {
  Seat& bo = match.join("bo");
  ann.stick.up = bo.stick.up = 0.01f;
  match.play(6);
  match.must("teleport ann 0 2500 0 0 0; teleport bo 200 2500 0 90 0");
  match.play(0.5);
  bo.stick.fire = true;
  play(0.7);
  ASSERT_LT(ann.client->status().health, full_health);
  const auto red_near = [&](vec2 at) {
    return std::ranges::any_of(draw().corners(), [&](const Corner& corner) {
      return vec3(corner.color) == vec3(ink::danger) && glm::distance(corner.at, at) < 15;
    });
  };
  EXPECT_TRUE(red_near({640 + 150, 360}));
  EXPECT_FALSE(red_near({640 - 150, 360}));
}

TEST_F(TheHud, TheResultsShowUnaskedWithTheLeadingTeamFirst) {
  Scoreboard board = full_board(true);
  tell(board);
  EXPECT_THAT(words(), Not(HasSubstr("DEATHS")));
  board.result = "Blue wins";
  tell(board);
  EXPECT_THAT(words(), AllOf(HasSubstr("Blue wins"), HasSubstr("\nbot\n"), HasSubstr("37 ms"),
                             HasSubstr("next round in")));
  EXPECT_LT(place_of("11WW").from.y, place_of("Red").from.y);
  EXPECT_GT(place_of("2WW").from.y, place_of("Red").from.y);
}

TEST_F(TheHud, AZoneShowsFromOutsideAndNearItsEdgeButNotFromDeepInside) {
  constexpr Rgb color{1, 2, 250};
  const auto net_shows = [&](float centre_z_m) {
    tell(Objectives{
        .zones = {
            {.color = color, .centre = {0, 0, centre_z_m}, .first_radius_m = 1500, .last_radius_m = 1500}}});
    return std::ranges::any_of(draw().corners(), [&](const Corner& corner) {
      return vec3(corner.color) == vec3(color_of(color)) && corner.at.x < 800;
    });
  };
  EXPECT_FALSE(net_shows(100));
  EXPECT_TRUE(net_shows(1300));
  EXPECT_TRUE(net_shows(-2000));
}

TEST(NetMap, ZoomsToWhatItPlots) {
  Scene scene{.entities = {{.position = {600, 0, 0}}}};
  EXPECT_EQ(net_map_reach_m(scene), 600);
  scene.fog = FogField(with_range({}, 8000));
  EXPECT_EQ(net_map_reach_m(scene), 600);
  scene.fog = FogField(with_range({}, 800));
  EXPECT_GT(net_map_reach_m(scene), 800) << "to the ring of the range";
}

}  // namespace
}  // namespace fogline
