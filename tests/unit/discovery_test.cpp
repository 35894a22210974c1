#include <gmock/gmock.h>

#include "client/discovery/server_search.hpp"
#include "common/protocol/query.hpp"
#include "server/admin/queries.hpp"
#include "tests/support/match.hpp"

namespace fogline {
namespace {

constexpr Endpoint master{{{198, 51, 100, 1}}, default_master_port};
constexpr Endpoint honest{{{203, 0, '\\', 7}}, 27700};

std::string list_of(const std::vector<Endpoint>& servers) {
  std::string text = std::string(out_of_band) + "getserversResponse";
  for (const auto& [address, port] : servers) {
    text += "\\" + std::string(address.octets.begin(), address.octets.end());
    text += {static_cast<char>(port >> 8), static_cast<char>(port)};
  }
  return text + std::string("\\EOT\0\0\0", 7);
}

struct DiscoveryTest : testing::Test {
  // Runs the search to its end, calling `each` between its steps.
  void finish(const std::function<void()>& each = [] {}) {
    for (; search.advance(now_s); now_s += 0.02) each();
  }

  std::string answer(const std::string& question) const {
    return std::string(out_of_band) +
           Queries(match.server).answer(loopback, question.substr(out_of_band.size()));
  }

  Match match{{"set hostname Misty; set max_clients 16; mode dogfight; bots 3; fog range 400"}};
  std::map<Endpoint, std::vector<std::string>> sent;
  ServerSearch::Send send = [this](Endpoint to, std::string_view text) { sent[to].emplace_back(text); };
  ServerSearch search{master, send};
  double now_s = 0;
};

TEST_F(DiscoveryTest, ListsWhatTheMasterNamesWithItsModePlayersFogAndPing) {
  match.join("ada");
  search.advance(0);
  EXPECT_THAT(sent[master], testing::ElementsAre("\xFF\xFF\xFF\xFFgetservers Fogline 2 empty full"));
  search.receive(master, list_of({honest, honest}), 0.1);
  search.advance(0.125);
  search.receive(honest, answer(sent[honest].at(0)), 0.25);
  now_s = 0.25;
  finish();
  const FoundServer found = search.servers().at(0);
  EXPECT_EQ(fmt::format("{} {}: {} on {}, {}/{}+{}, {}, {} ms", found.address, found.name, found.mode,
                        found.map, found.players, found.max_players, found.bots, found.fog, found.ping_ms),
            "203.0.92.7:27700 Misty: dogfight on alps, 1/16+3, 400 m, 125 ms");
  EXPECT_EQ(sent[honest].size(), 1);
  EXPECT_LT(now_s, 1);
}

TEST_F(DiscoveryTest, AMasterCannotAimTheClientAtItsOwnNetwork) {
  search.receive(master,
                 list_of({{loopback, 27700},
                          {{{192, 168, 1, 1}}, 27700},
                          {{{10, 0, 0, 1}}, 27700},
                          {{{169, 254, 0, 1}}, 27700},
                          {{{224, 0, 0, 1}}, 27700},
                          {{{255, 255, 255, 255}}, 27700},
                          {{}, 27700},
                          {honest.address, 53},
                          honest}),
                 0);
  search.receive({{{192, 0, 2, 1}}, master.port}, list_of({{{{192, 0, 2, 2}}, 27700}}), 0);
  finish();
  EXPECT_THAT(sent, testing::ElementsAre(testing::Key(honest)));
}

TEST_F(DiscoveryTest, AnEndlessListCostsABoundedSearch) {
  std::uint16_t count = 0;
  finish([&] {
    std::vector<Endpoint> more;
    for (int i = 0; i < 50; ++i, ++count)
      more.push_back({{{203, 0, 113, static_cast<std::uint8_t>(count / 100)}},
                      static_cast<std::uint16_t>(2000 + count)});
    search.receive(master, list_of(more), now_s);
  });
  EXPECT_LE(now_s, ServerSearch::longest_s + 0.1);
  EXPECT_EQ(sent.size(), ServerSearch::most_servers + 1);
  EXPECT_EQ(
      std::ranges::count(sent, Address{{203, 0, 113, 0}}, [](const auto& to) { return to.first.address; }),
      ServerSearch::most_at_one_address);
  for (const auto& to : sent) EXPECT_LE(to.second.size(), 2);
}

TEST_F(DiscoveryTest, OnlyAnAnswerToItsOwnQuestionCounts) {
  search.receive(master, list_of({honest}), 0);
  search.advance(0);
  search.receive(honest, answer("\xFF\xFF\xFF\xFFgetinfo guess"), 0.1);
  search.receive({honest.address, 27701}, answer(sent[honest].at(0)), 0.1);
  EXPECT_TRUE(search.servers().empty());
}

TEST_F(DiscoveryTest, AHostileReplyStaysShortPlainText) {
  const Endpoint everyone{{{192, 0, 2, 255}}, 27700};
  search = ServerSearch(std::vector{everyone}, send);
  search.advance(0);
  const std::string reply = answer(sent[everyone].at(0)) + "\\hostname\\\x1b[2J\xE2\x80\xAE\xFF" +
                            std::string(3000, 'x') + R"(\g_humanplayers\-5\fog_range\1e99\protocol\99)";
  for (std::uint16_t port = 1; port < 100; ++port) search.receive({honest.address, port}, reply, 0.1);
  ASSERT_EQ(search.servers().size(), ServerSearch::most_at_one_address);
  const FoundServer found = search.servers()[0];
  EXPECT_EQ(found.name, "[2J" + std::string(77, 'x'));
  EXPECT_EQ(found.players, 0);
  EXPECT_FALSE(found.compatible);
}

TEST_F(DiscoveryTest, AMastersChallengeComesBackWholeEvenInAFlood) {
  Queries queries(match.server);
  int challenges = 0;
  queries.set_master(master.address, [&] { ++challenges; });
  for (std::uint8_t i = 0; i < 200; ++i) queries.answer({{192, 0, 2, i}}, "getinfo");
  EXPECT_THAT(queries.answer(master.address, "getinfo a^1'~b"), testing::HasSubstr(R"(\challenge\a^1'~b\)"));
  EXPECT_EQ(challenges, 1);
}

}  // namespace
}  // namespace fogline
