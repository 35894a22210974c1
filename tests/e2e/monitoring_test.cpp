// What a server tells the outside: its match log, its metrics and its master.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <list>
#include <thread>

#include "common/base/lines.hpp"
#include "common/net/udp_socket.hpp"
#include "common/protocol/query.hpp"
#include "tests/e2e/json.hpp"
#include "tests/e2e/manual.hpp"
#include "tests/e2e/tcp_socket.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;

// Each line without its time.
std::vector<Json> events_in(const std::string& path) {
  std::vector<Json> events;
  const std::string text = read_text_file(path).value_or("");
  for (const std::string_view line : split_lines(text)) {
    if (!line.ends_with('\n')) break;
    events.push_back(Json::parse(line));
    EXPECT_EQ(events.back().erase("time"), 1);
  }
  return events;
}

bool comes_to_log(const std::string& path, const std::string& event) {
  return eventually([&] {
    return std::ranges::any_of(events_in(path), [&](const Json& json) { return json["event"] == event; });
  });
}

TEST(MatchLog, HasJoinsResultsAndModerationButNoPasswordAndSurvivesRotation) {
  const ScratchFolder folder;
  const std::string path = folder.path("match.jsonl");
  ServerProcess server("mode dogfight; set op_password hunter2; set match_log " + path);
  Process ada(server.probe("a\"da\\"));
  ASSERT_TRUE(runs_ticks(ada, 1));
  const Json player = status_of(server)["players"][0];
  ada.type("login hunter2\n");
  ASSERT_TRUE(ada.logs("you are an operator"));
  server.ask("mute 0 10m shouting; set time_limit 0.01");
  ASSERT_TRUE(comes_to_log(path, "result"));
  const std::vector<Json> events = events_in(path);
  EXPECT_EQ(events[0], Json({{"event", "log"}, {"format", 1}}));
  EXPECT_THAT(events, testing::IsSupersetOf(
                          {Json({{"event", "join"}, {"player", player["name"]}, {"key", player["key"]}}),
                           Json({{"event", "mute"},
                                 {"player", player["name"]},
                                 {"key", player["key"]},
                                 {"by", "console"},
                                 {"reason", "shouting"},
                                 {"seconds", 600}})}));
  EXPECT_EQ(events.back()["players"][0]["name"], player["name"]);
  EXPECT_THAT(folder.read("match.jsonl"),
              testing::AllOf(Not(HasSubstr("hunter2")), Not(HasSubstr("position"))));

  std::filesystem::rename(path, path + ".1");
  server.ask("ban 192.0.2.0/24");
  server.signal(SIGTERM);
  server.wait();
  const std::vector<Json> later = events_in(path);
  EXPECT_EQ(later.at(0)["format"], 1);
  EXPECT_THAT(later,
              testing::Contains(Json({{"event", "ban"}, {"target", "192.0.2.0/24"}, {"by", "console"}})));
  EXPECT_EQ(later.back()["reason"], "shutdown");
}

TEST(MatchLog, AFullDiskIsReportedAndStopsNothing) {
  ServerProcess server;
  EXPECT_THAT(server.ask("set match_log /dev/full; set match_log"),
              testing::EndsWith("No space left on device\nmatch_log \"\""));
}

struct MetricsTest : testing::Test {
  std::string scrape() const {
    return shell(fmt::format("curl -sS --noproxy '*' http://127.0.0.1:{}/metrics", port));
  }
  bool comes_to_show(const std::string& line) const {
    return eventually([&] { return scrape().find("\n" + line + "\n") != std::string::npos; });
  }

  int port = TcpSocket().port();
  ServerProcess server{
      fmt::format("set metrics_port {}; set max_clients 1; fog range 500; set terrain_culling 0", port)};
  Process ada{server.probe("ada")};
};

TEST_F(MetricsTest, TellOfTheMatchAndPassPromtool) {
  ASSERT_TRUE(runs_ticks(ada, 1));
  server.ask(
      "teleport ada 0 3000 0; spawn marker 0 3000 100; spawn marker 0 3000 2000; spawn marker 0 3000 3000");
  EXPECT_TRUE(Process(server.probe("bo")).logs("the server is full"));
  for (const char* line : {"fogline_players 1", "fogline_entities_sent 1", "fogline_entities_withheld 2",
                           "fogline_range_limit_meters +Inf", "fogline_drops_total{reason=\"full\"} 1"})
    EXPECT_TRUE(comes_to_show(line)) << line << "\n" << scrape();
  const ScratchFolder folder;
  const std::string text = scrape();
  EXPECT_EQ(shell("promtool check metrics 2>&1 <" + folder.write("metrics", text)), "");
  EXPECT_THAT(text,
              testing::AllOf(Not(HasSubstr("bytes_total 0\n")), HasSubstr("fogline_tick_seconds_bucket{le="),
                             testing::ContainsRegex("\nfogline_range_meters (500|499\\.9)")));
  const std::string manual = page_text("docs/hosting.md");
  for (const std::string_view line : split_lines(text)) {
    if (!line.starts_with("# TYPE ")) continue;
    const std::string name(line.substr(7, line.rfind(' ') - 7));
    EXPECT_THAT(name, testing::StartsWith("fogline_"));
    EXPECT_NE(manual.find("`" + name + "`"), std::string::npos) << name;
  }
}

TEST_F(MetricsTest, ScrapersThatStallHoldUpNeitherTheTickNorAMoveNorTheExit) {
  std::list<TcpSocket> stalled(6);
  for (TcpSocket& scraper : stalled) {
    ASSERT_TRUE(scraper.connect_and_send(port, "GET /metr"));
    ASSERT_TRUE(runs_ticks(ada, 1));
  }
  const TcpSocket taken;
  EXPECT_THAT(server.ask(fmt::format("set metrics_port {}", taken.port())),
              HasSubstr("Address already in use"));
  EXPECT_TRUE(comes_to_show("fogline_players 1"));
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0);
}

TEST_F(MetricsTest, ReachARealPrometheusThatRunsTheShippedAlerts) {
  const ScratchFolder folder;
  const int web_port = TcpSocket().port();
  const std::string config = fmt::format(R"(
global: {{scrape_interval: 200ms, evaluation_interval: 200ms}}
rule_files: [{}/configs/prometheus/alerts.yml]
scrape_configs: [{{job_name: fogline, static_configs: [{{targets: ["127.0.0.1:{}"]}}]}}])",
                                         FOGLINE_SOURCE_DIR, port);
  const Process prometheus({{"prometheus", "--config.file=" + folder.write("prometheus.yml", config),
                             "--storage.tsdb.path=" + folder.path("data"), "--log.level=error",
                             fmt::format("--web.listen-address=127.0.0.1:{}", web_port)}});
  const auto comes_to_have = [&](const char* query) {
    return eventually([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      return shell(fmt::format("curl -s --noproxy '*' --data-urlencode 'query={}' "
                               "http://127.0.0.1:{}/api/v1/query || true",
                               query, web_port))
                 .find("\"value\"") != std::string::npos;
    });
  };
  EXPECT_TRUE(comes_to_have("fogline_players == 1 and rate(fogline_tick_seconds_count[1m]) > 0"));
  server.ask("set metrics_port 0");
  EXPECT_TRUE(comes_to_have("ALERTS{alertname=\"FoglineDown\"}"));
}

TEST(Alerts, FireWhenTheyShouldAndNotOnAHealthyServer) {
  EXPECT_THAT(shell("promtool test rules '" FOGLINE_SOURCE_DIR "/tests/e2e/alerts_test.yml'"),
              HasSubstr("SUCCESS"));
}

TEST(Master, HearsFromTheGamesPortOnceItIsSet) {
  const UdpSocket master = UdpSocket::open({loopback, 0}).value();
  ServerProcess server;
  EXPECT_THAT(server.ask("set master http://x; set master a:b; set master \"a b\"; set master"),
              testing::MatchesRegex("(error:[^\n]*\n){3}master \"\""));
  server.ask("set master " + master.local().text());
  ASSERT_TRUE(master.wait(40));
  const UdpSocket::Datagram beat = master.receive().value();
  EXPECT_EQ(beat.data, "\xFF\xFF\xFF\xFFheartbeat DarkPlaces\n");
  EXPECT_EQ(beat.from, server.endpoint);
  master.send(beat.from, "\xFF\xFF\xFF\xFFgetinfo A_ch4^Lleng3");
  ASSERT_TRUE(master.wait(40));
  EXPECT_THAT(master.receive()->data,
              testing::AllOf(HasSubstr("\\challenge\\A_ch4^Lleng3\\"), HasSubstr("\\gamename\\Fogline\\")));
  EXPECT_TRUE(server.logs("registered with the master"));
}

}  // namespace
}  // namespace fogline
