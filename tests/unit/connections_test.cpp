#include <gmock/gmock.h>
#include <sodium.h>

#include "client/core/client_console.hpp"
#include "common/base/text.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/match.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr Address elsewhere{{203, 0, 113, 7}};

std::string fate(Match& match, Seat& seat) {
  match.play(0.3);
  return seat.session().ended().value_or("still there");
}

TEST(Joining, NamesAreCleanedLimitedAndMadeUnique) {
  Match match;
  const auto named = [&](const std::string& name) { return match.join(name).session().welcome().name; };
  EXPECT_EQ(named(""), "pilot");
  EXPECT_EQ(named("pilot"), "pilot2");
  EXPECT_EQ(named(" PILOT\x1b\r "), "PILOT3");
  EXPECT_EQ(named("7"), "pilot7");
  EXPECT_EQ(named("Console"), "Console2");
  EXPECT_EQ(named("жжжжжжжжжжжжжжжжжжжж"), "жжжжжжжжжжжж");
  EXPECT_EQ(named("жжжжжжжжжжжжж"), "жжжжжжжжжжж2");
}

TEST(Joining, TheFirstPilotsSpawnAboveLandAndInSightOfEachOther) {
  for (const char* map : {"map alps 3", "map islands 4", "map canyons 5"}) {
    Match match({.setup = map, .terrain = generate_terrain});
    Seat& ada = match.join("ada");
    match.join("bo");
    match.play(0.5);
    const Terrain& terrain = match.server.world.terrain();
    const vec3 at = ada.scene().own.position;
    const vec3 other = ada.seen(Kind::craft).at(0).position;
    EXPECT_GT(terrain.height(at.x, at.z), 0) << map;
    EXPECT_LT(at.y - terrain.height(at.x, at.z), 200) << map;
    EXPECT_GT(ada.scene().fog.factor(at, other), 0.4f) << map;
    EXPECT_GT(dot(match.pilot(ada).craft.forward(), glm::normalize(other - at)), 0.7f) << map;
  }
}

TEST(Joining, EachRefusalSaysWhy) {
  Match match({"set max_clients 2; set max_per_address 1"});
  Seat& future = match.connect({});
  match.server.connections.receive(future.peer, Channel::messages, encode(Hello{.version = 99}));
  EXPECT_EQ(fate(match, future),
            "the server speaks protocol version 2 and your game speaks 99; update the older one");

  match.join({"first"}, {}, elsewhere);
  EXPECT_THAT(fate(match, match.join({"twin"}, {}, elsewhere)), HasSubstr("1 connections from one address"));
  Seat& second = match.join("second");
  EXPECT_EQ(fate(match, match.join("third")), "the server is full (2 of 2 players)");

  match.must("kick second mind the hills");
  EXPECT_EQ(fate(match, second), "you were kicked by the admin: mind the hills");
  EXPECT_EQ(fate(match, match.join("fourth")), "still there");
}

TEST(Joining, AClientThatNeverSaysHelloIsDropped) {
  Match match;
  match.server.connections.connect(match.connect({}).peer, {});
  Seat& silent = match.seats().back();
  silent.up.deliver(1, [](Channel, Bytes) {});
  silent.frozen = true;
  match.play(21);
  EXPECT_THAT(match.log.back(), HasSubstr("took too long to join"));
}

TEST(Rights, BelongToTheConnectionAndNotToTheName) {
  Match match;
  Seat& ada = match.join("ada");
  match.must("op ADA");
  EXPECT_THAT(match.ask(ada, "spawn drones 1"), StartsWith("spawned"));
  for (const char* command :
       {"quit", "op ada", "exec /etc/passwd", "set password x", "set max_rate 5000", "mode ./x.so"}) {
    EXPECT_THAT(match.ask(ada, command), StartsWith("error:")) << command;
  }
  match.leave(ada);
  EXPECT_THAT(match.ask(match.join("ada"), "despawn"), StartsWith("error: only operators"));
}

TEST(Passwords, AreProvedAndNeverCrossTheWireOrReachALog) {
  Match match({"set password \"open sesame\"; set op_password hunter2"});
  EXPECT_THAT(fate(match, match.join("none")), HasSubstr("needs a password"));
  EXPECT_EQ(fate(match, match.join(Identity{"wrong", "open says me"})), "wrong password");

  Seat& ada = match.connect({"ada", "open sesame"});
  std::vector<std::uint8_t> sent;
  ada.tamper = [&](Channel channel, Bytes bytes, const Send& send) {
    if (channel == Channel::messages) sent.insert(sent.end(), bytes.begin(), bytes.end());
    send(channel, bytes);
  };
  EXPECT_EQ(match.wait_for(ada.session().login("hunter3")), "error: wrong password");
  EXPECT_FALSE(ada.session().is_operator());
  EXPECT_EQ(match.wait_for(ada.session().login("hunter2")), "you are an operator");
  EXPECT_TRUE(ada.session().is_operator());
  // Three proofs and two requests, with no room for anything else.
  EXPECT_EQ(sent.size(), 3 * (1 + sizeof(Digest)) + 2);

  const std::string said =
      joined(match.log) + match.run("set; set password; help op_password; set password a b c; status json");
  for (const char* secret : {"sesame", "hunter", "a b c"}) EXPECT_THAT(said, Not(HasSubstr(secret)));
}

TEST(Passwords, AProofIsGoodOnOneConnectionForOnePurpose) {
  Lock lock(Purpose::login, std::launch::deferred);
  lock.set("secret");
  const Secret key = Stretcher(std::launch::deferred).key("secret", lock.salt()).value();
  const Digest here{1};
  EXPECT_EQ(lock.opens(prove(key, Purpose::login, here), here), true);
  EXPECT_EQ(lock.opens(prove(key, Purpose::login, here), Digest{2}), false);
  EXPECT_EQ(lock.opens(prove(key, Purpose::join, here), here), false);
}

TEST(Passwords, AFalseServerCannotPassALoginOn) {
  Match match({"set op_password hunter2"});
  // The operator's handshake was with the false server, which has its own with the real one.
  Seat& relayed = match.join("ada");
  relayed.info.handshake_hash = {99};
  EXPECT_EQ(match.wait_for(relayed.session().login("hunter2")), "error: wrong password");
}

// libsodium documents its interactive setting as two passes over 64 MiB.
TEST(Passwords, AreStretchedAtInteractiveStrength) {
  Secret expected{};
  const Salt salt{7};
  ASSERT_EQ(crypto_pwhash(expected.data(), expected.size(), "secret", 6, salt.data(), 2, 64 << 20,
                          crypto_pwhash_ALG_ARGON2ID13),
            0);
  EXPECT_EQ(Stretcher(std::launch::deferred).key("secret", salt), expected);
}

TEST(Passwords, ChangingOneWaitsForNothingAndOnlyTheLastCounts) {
  Lock lock(Purpose::join, std::launch::async);
  for (int i = 0; i <= 5000; ++i) lock.set(std::to_string(i));  // minutes, if each were stretched
  const Digest proof =
      prove(Stretcher(std::launch::deferred).key("5000", lock.salt()).value(), Purpose::join, {});
  ASSERT_TRUE(eventually([&] { return lock.opens(proof, {}).has_value(); }));
  EXPECT_EQ(lock.opens(proof, {}), true);
}

TEST(Passwords, GuessingIsSlowedAndTheRightOneStillWorks) {
  Match match({"set op_password hunter2"});
  Seat& guesser = match.join("guesser");
  const double start_s = match.now_s();
  for (int guess = 0; guess < 10; ++guess) match.wait_for(guesser.session().login(std::to_string(guess)));
  EXPECT_GT(match.now_s() - start_s, 12);
  EXPECT_EQ(match.wait_for(guesser.session().login("hunter2")), "you are an operator");
}

TEST(Passwords, AClientsConsoleDoesNotForwardThem) {
  Match match;
  Seat& ada = match.join("ada");
  const auto console = make_client_console([&] { return &ada.session(); }, [] {});
  std::vector<std::string> replies;
  Shell shell(*console, {}, [&](const Answer& answer) { replies.push_back(answer_text(answer)); });
  shell.submit("set op_password hunter2; logn hunter2; set hostname; echo done");
  match.play_until([&] { return shell.run(9), shell.idle(); }, 2);
  EXPECT_THAT(replies, testing::ElementsAre(HasSubstr("was not sent"), HasSubstr("was not sent"),
                                            "hostname Fogline", "done"));
}

TEST(Chat, StaysTextAndEndlessChatIsCutOff) {
  Match match;
  Seat& loud = match.join(R"(%s";quit;"{})");
  Seat& quiet = match.join("quiet");
  match.ask(loud, quoted(std::vector<std::string>{"say", "\x1b[31m%n \"; quit \xFF"}));
  match.play(0.2);
  EXPECT_EQ(quiet.notices.back().text, R"(%s";quit;"{}: [31m%n "; quit)");
  EXPECT_THAT(match.run("status json"), HasSubstr(R"("name":"%s\";quit;\"{}")"));
  EXPECT_FALSE(match.server.quit_requested());

  quiet.notices.clear();
  for (int i = 0; i < 100; ++i) loud.session().command("say spam");
  match.play(5);
  EXPECT_LE(quiet.notices.size(), 10);
}

TEST(Commands, AFloodDropsItsSenderAndNobodyElse) {
  Match match;
  Seat& flooder = match.join("flooder");
  Seat& other = match.join("other");
  for (int i = 0; i < 100; ++i)
    match.server.connections.receive(flooder.peer, Channel::messages, encode(Command{"help"}));
  EXPECT_EQ(fate(match, flooder), "you sent commands too fast");
  EXPECT_EQ(fate(match, other), "still there");
}

TEST(Maps, AChangeKeepsThePlayersAndTheFog) {
  Match match({"fog range 321"});
  Seat& pilot = match.join("pilot");
  const auto before = pilot.scene().terrain;
  EXPECT_EQ(match.run("map islands 77"), "map islands 77");
  match.play(0.5);
  EXPECT_NE(pilot.scene().terrain->checksum(), before->checksum());
  EXPECT_EQ(pilot.scene().terrain->checksum(), match.server.world.terrain().checksum());
  EXPECT_NEAR(pilot.scene().fog.range_m, 321, 0.01);
  EXPECT_EQ(match.run("map atlantis"),
            "error: there is no map 'atlantis'; there are: alps, canyons, islands");
}

TEST(Maps, AClientThatBuildsOtherTerrainLeaves) {
  Match match;
  Seat& pilot = match.join("pilot");
  match.server.weather.set_map("alps", {.seed = 5}, low_hills({.seed = 6}));
  EXPECT_THAT(fate(match, pilot), HasSubstr("builds other terrain"));
}

TEST(Teleport, LeavesTheCraftAtRestAndAboveTheSurface) {
  Match match;
  Seat& pilot = match.join("pilot");
  pilot.stick.forward = 1;
  match.play(1);
  match.must("teleport 0 100 -50 200 90 -30");
  const Craft& craft = match.pilot(pilot).craft;
  EXPECT_NEAR(craft.position_m().y, match.server.world.terrain().surface(100, 200) + ground_clearance_m,
              0.01);
  EXPECT_EQ(craft.velocity_mps(), vec3(0));
  EXPECT_NEAR(craft.angles_deg().y, -30, 0.01);
}

}  // namespace
}  // namespace fogline
