#include <gmock/gmock.h>

#include "common/base/lines.hpp"
#include "common/protocol/query.hpp"
#include "server/admin/moderation.hpp"
#include "server/admin/queries.hpp"
#include "server/admin/rcon_session.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr Address pests_address{{203, 0, 113, 7}};

struct BannedMatch : Match {
  explicit BannedMatch(const std::string& file) : bans(server, {file}), loaded(bans.load()) {}

  bool admits(Address address) { return !join({"visitor"}, {}, address).session().ended(); }

  Bans bans;
  Result<> loaded;
};

TEST(Bans, DropThePlayerAndSurviveARestart) {
  const ScratchFolder folder;
  BannedMatch first(folder.path("state/bans.txt"));
  Seat& seat = first.join({"pest\n1.2.3.4"}, {}, pests_address);
  EXPECT_EQ(first.run("ban 0"), "banned 203.0.113.7");
  first.play(0.2);
  EXPECT_EQ(seat.session().ended(), banned_message);

  BannedMatch second(folder.path("state/bans.txt"));
  EXPECT_FALSE(second.admits(pests_address));
  EXPECT_TRUE(second.admits({{1, 2, 3, 4}}));
  second.must("unban 203.0.113.7");
  EXPECT_TRUE(BannedMatch(folder.path("state/bans.txt")).admits(pests_address));
}

TEST(Bans, AFileOfFormatOneOpensAndKeepsItsComments) {
  const ScratchFolder folder;
  const std::string saved = "\xEF\xBB\xBF# Fogline's bans, format 1\r\n\r\n  203.0.113.7 // cheating\r\n";
  BannedMatch match(folder.write("bans.txt", saved));
  EXPECT_FALSE(match.admits(pests_address));
  match.must("ban 198.51.100.1");
  EXPECT_EQ(folder.read("bans.txt"), saved + "198.51.100.1\n");
}

TEST(Bans, ADamagedFileIsReportedAndNeverOverwritten) {
  const ScratchFolder folder;
  const std::string damaged = "203.0.113.7\n198.51.1\n";
  BannedMatch match(folder.write("bans.txt", damaged));
  EXPECT_THAT(match.loaded.error(), HasSubstr("bans.txt:2: '198.51.1' is not an IPv4 address"));
  EXPECT_FALSE(match.admits(pests_address));
  EXPECT_THAT(match.run("ban 192.0.2.1"), HasSubstr("not saved: " + folder.path("bans.txt:2:")));
  EXPECT_FALSE(match.admits({{192, 0, 2, 1}}));
  EXPECT_THAT(match.run("unban 203.0.113.7"), StartsWith("error:"));
  EXPECT_EQ(folder.read("bans.txt"), damaged);

  folder.write("bans.txt", "203.0.113.7");
  EXPECT_THAT(match.run("bans"), StartsWith("2 banned"));
  EXPECT_EQ(folder.read("bans.txt"), "203.0.113.7\n192.0.2.1\n");
}

TEST(Bans, OneThatCannotBeSavedStillHoldsAndSaysSo) {
  const ScratchFolder folder;
  BannedMatch match(folder.write("file", "") + "/bans.txt");
  Seat& seat = match.join({"troll"}, {}, pests_address);
  EXPECT_THAT(match.run("ban troll"),
              StartsWith("banned 203.0.113.7 until the server stops, but the ban is not saved: cannot"));
  match.play(0.2);
  EXPECT_EQ(seat.session().ended(), banned_message);
  EXPECT_THAT(match.run("bans"), testing::ContainsRegex("203.0.113.7 [0-9a-f]{32} // troll"));
  EXPECT_FALSE(match.admits(pests_address));
  match.must("unban 203.0.113.7");
  EXPECT_TRUE(match.admits(pests_address));
}

TEST(Bans, TheFileReadsTheSameHoweverItWasSaved) {
  const ScratchFolder folder;
  for (const std::string text : {"# mine\r192.0.2.1\r203.0.113.7\r", "192.0.2.1\n203.0.113.7 # joe; \"jo\n",
                                 "192.0.2.1#al\r\n203.0.113.7// joe\r\n"}) {
    BannedMatch match(folder.write("bans.txt", text));
    EXPECT_TRUE(match.loaded) << text;
    EXPECT_FALSE(match.admits(pests_address)) << text;
    match.must("unban 203.0.113.7");
    EXPECT_EQ(folder.read("bans.txt"), text.substr(0, text.find("203")));
  }
}

TEST(Bans, ACommentInAnotherEncodingIsReportedAndLiftsNoBan) {
  const ScratchFolder folder;
  BannedMatch match(folder.write("bans.txt", "\n203.0.113.7 // J\xFCrgen\n"));
  EXPECT_THAT(match.loaded.error(), HasSubstr("bans.txt:2: this is not UTF-8 text; save it as UTF-8"));
  EXPECT_FALSE(match.admits(pests_address));
}

TEST(Names, NoneCanPassForANumberOrAnAddress) {
  Match match;
  const auto named = [&](const std::string& name) { return match.server.world.add_pilot(name, true).name; };
  for (const std::string name :
       {"3", "192.0.2.9", "192.0.2.0/24", "192.0.2.", "\"3\"", "3 ducks", "3;", "#3"})
    EXPECT_EQ(named(name), "pilot" + name);
  for (const std::string name : {"3rd", "R2.D2", "...", "11111111111111111111111a"})
    EXPECT_EQ(named(name), name);
  EXPECT_EQ(named("11111111111111111111111a"), "pilot1111111111111111112");
}

TEST(Queries, TellOfTheMatchAndTheFogButOfNoPosition) {
  Match match({"set hostname a\\b; set password sesame; bots 1"});
  match.join(Identity{"x\"y\\z", "sesame"});
  Queries queries(match.server);
  const std::string status = queries.answer(pests_address, "getstatus\0"s);
  EXPECT_THAT(status, HasSubstr("\\sv_hostname\\a/b"));
  EXPECT_THAT(status, testing::EndsWith("\n0 1 \"x'y/z\"\n"));
  EXPECT_THAT(status, Not(HasSubstr("sesame")));
  match.must("teleport 1 77 777 77");
  EXPECT_EQ(queries.answer(pests_address, "getstatus\n"), status);

  ServerInfo info = parse_info_reply(queries.answer(pests_address, "getinfo xyz\n")).value();
  EXPECT_EQ(info["challenge"] + info["mapname"] + info["fog_range"] + info["g_needpass"], "xyzalps15601");
  EXPECT_EQ(queries.answer(pests_address, "rcon sesame quit"), "");
}

TEST(Queries, CountPeopleAndBotsApart) {
  Match match({"set max_clients 16; bots 100"});
  match.join("ada");
  Queries queries(match.server);
  ServerInfo info = parse_info_reply(queries.answer(pests_address, "getinfo")).value();
  EXPECT_EQ(info["clients"] + "/" + info["sv_maxclients"] + " and " + info["bots"], "1/16 and 100");
  EXPECT_THAT(queries.answer(pests_address, "getstatus"),
              testing::AllOf(HasSubstr("ada"), Not(HasSubstr("Kestrel"))));
}

TEST(Queries, AreLimitedInSizeAndInRate) {
  Match match;
  for (int i = 0; i < 40; ++i) match.connect({std::string(max_name_bytes, 'x')});
  ASSERT_TRUE(match.play_until([&] { return match.server.connections.players().size() == 40; }, 2));
  Queries queries(match.server);
  EXPECT_LE(queries.answer(loopback, "getstatus " + std::string(3000, 'x')).size(),
            max_datagram_bytes - out_of_band.size());
  int answered = 0;
  for (int i = 0; i < 1000; ++i) answered += queries.answer(pests_address, "getinfo").empty() ? 0 : 1;
  EXPECT_EQ(answered, 12);
  for (std::uint8_t i = 0; i < 250; ++i)
    answered += queries.answer({{192, 0, 2, i}}, "getinfo").empty() ? 0 : 1;
  EXPECT_EQ(answered, 99);
}

std::string rcon_packet(char id, char type, const std::string& body) {
  const std::size_t size = body.size() + 10;
  const char high = static_cast<signed char>(id) < 0 ? '\xFF' : '\0';
  return std::string{static_cast<char>(size),
                     static_cast<char>(size >> 8),
                     0,
                     0,
                     id,
                     high,
                     high,
                     high,
                     type,
                     0,
                     0,
                     0} +
         body + "\0\0"s;
}

struct RconTest : testing::Test {
  std::string exchange(const std::string& bytes) {
    session.receive(bytes);
    return session.advance(0);
  }

  Match match;
  RconContext context{match.server.console, [](std::string_view) {}, "sesame"};
  RconSession session{context, loopback};
};

TEST_F(RconTest, RunsTheConsoleAfterOneAuthenticationReply) {
  const std::string login = rcon_packet(5, 3, "sesame");
  EXPECT_EQ(exchange(login.substr(0, 9)), "");
  EXPECT_EQ(exchange(login.substr(9)), rcon_packet(5, 2, ""));
  EXPECT_EQ(exchange(rcon_packet(6, 2, "echo a; echo b")), rcon_packet(6, 0, "a\nb"));
  exchange(rcon_packet(7, 2, "fog none"));
  EXPECT_EQ(match.log.back(), "rcon from 127.0.0.1 ran: fog none");

  context.password = "changed";
  EXPECT_EQ(exchange(rcon_packet(8, 2, "quit")), rcon_packet(-1, 2, ""));
  EXPECT_FALSE(match.server.quit_requested());
}

TEST_F(RconTest, EndsOnAWrongPasswordACommandFirstOrAnAbsurdSize) {
  for (const std::string& bytes :
       {rcon_packet(1, 3, "sesam"), rcon_packet(1, 2, "quit"), "\xFF\xFF\xFF\x7F"s}) {
    RconSession stranger(context, loopback);
    stranger.receive(bytes);
    EXPECT_EQ(stranger.advance(0), rcon_packet(-1, 2, ""));
    EXPECT_TRUE(stranger.ended());
  }
  EXPECT_FALSE(match.server.quit_requested());
}

TEST_F(RconTest, MakesRepeatedFailuresWait) {
  for (int failure = 0; failure < 9; ++failure) context.throttle.failed(loopback, 0);
  EXPECT_EQ(exchange(rcon_packet(5, 3, "sesame")), "");
  EXPECT_EQ(session.advance(3), rcon_packet(5, 2, ""));
}

TEST_F(RconTest, PagesALongReplyByWholeLines) {
  match.must("bots 200");
  exchange(rcon_packet(5, 3, "sesame"));
  std::string page = exchange(rcon_packet(6, 2, "status"));
  EXPECT_LT(page.size(), 3600);
  EXPECT_THAT(page, HasSubstr("more lines; 'more' shows them)"));
  while (!context.unread->empty()) page = take_page(*context.unread);
  EXPECT_THAT(page, HasSubstr("\n 199 "));
}

struct LongLineTest : RconTest {
  LongLineTest() {
    for (int i = 0; i < 3000; ++i) line += "€";
    Console& console = match.server.console;
    console.add({"long", "", "", Access::console, [this](Call&) { return line; }});
    console.add({"more", "", "", Access::console, [this](Call&) { return take_page(*context.unread); }});
    exchange(rcon_packet(5, 3, "sesame"));
  }

  // The bodies of the packets in `bytes`, each of which must be small enough and whole UTF-8.
  static std::string bodies(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
      const std::size_t size =
          4 + static_cast<std::uint8_t>(bytes[0]) + 256 * static_cast<std::uint8_t>(bytes[1]);
      EXPECT_LE(size, 4096);
      EXPECT_TRUE(check_utf8(bytes.substr(12, size - 14)));
      text += bytes.substr(12, size - 14);
      bytes.remove_prefix(size);
    }
    return text;
  }

  std::string line;
};

TEST_F(LongLineTest, ComesInPagesThatAnotherClientDoesNotDisturb) {
  EXPECT_EQ(exchange(rcon_packet(6, 2, "long")), "");
  std::string page = bodies(session.advance(1));
  context.unread = std::make_shared<std::string>("another client's");
  std::string joined_up;
  while (page.ends_with("\n(the line goes on; 'more' shows the rest)")) {
    joined_up += page.substr(0, page.find('\n'));
    page = bodies(exchange(rcon_packet(7, 2, "more")));
  }
  EXPECT_EQ(joined_up + page, line);
}

TEST_F(LongLineTest, ComesWholeToAClientThatMarksWhereAReplyEnds) {
  exchange(rcon_packet(6, 2, "long"));
  EXPECT_EQ(bodies(exchange(rcon_packet(7, 0, ""))), line);
  EXPECT_EQ(session.advance(0), rcon_packet(7, 0, ""));
}

}  // namespace
}  // namespace fogline
