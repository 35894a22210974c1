// Editing the config of a server that is running.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "tests/e2e/json.hpp"
#include "tests/e2e/manual.hpp"
#include "tests/e2e/tcp_socket.hpp"

namespace fogline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

struct ConfiguredServer : ServerProcess {
  explicit ConfiguredServer(const std::vector<std::string>& flags, const std::string& commands = "")
      : ServerProcess(commands, {}, built("fogline-server"), flags) {}
};

TEST(Reload, AppliesTheEditAndLeavesTheRestOfTheMatchAlone) {
  const ScratchFolder folder;
  const std::string same =
      "set max_clients 8\nmode dogfight\nspawn marker 0 900 0\nexec fog.cfg\nset motd config\n";
  folder.write("fog.cfg", "fog bank 0 0 0 50 0.1\nfog exp 0.01\n");
  ConfiguredServer server(
      {"--config", folder.write("server.cfg", same + "set hostname Old\nbots 2\nset teams 1\n")},
      "set motd flag");
  Process ada(server.probe("ada"));
  ASSERT_TRUE(runs_ticks(ada, 1));
  server.ask("set max_rate 9000");
  EXPECT_EQ(server.ask("reload"), "reloaded the config, with 0 changes");

  folder.write("fog.cfg", "fog exp 0.02\n");
  folder.write("server.cfg", same + "set password \"a; b\"\n");
  server.signal(SIGHUP);
  EXPECT_TRUE(comes_to_have(ada, "0.02"));
  ASSERT_TRUE(server.logs("reload ran: bots 0"));
  EXPECT_EQ(server.ask("set hostname; set teams; set password; set max_rate; set motd; despawn"),
            "hostname Fogline\nteams 0\npassword (set)\nmax_rate 9000\nmotd flag\nremoved 1");
  const Json status = status_of(server);
  EXPECT_EQ(status["configstrings"]["CS_FOGBANKS"], "");
  EXPECT_EQ(status["players"].size(), 1);
  EXPECT_THAT(server.err(), AllOf(Not(HasSubstr("reload ran: mode")), Not(HasSubstr("a; b"))));
}

TEST(Reload, AMistakeChangesNothing) {
  const ScratchFolder folder;
  const TcpSocket taken;
  ConfiguredServer server({"--config", folder.write("server.cfg", "set hostname Old\nset max_clients 8\n")});
  const std::string edit =
      "set hostname New\nset max_clients 8\nset password x\nfog none\nban 192.0.2.1\nbots 3\n";
  const std::string before = server.ask("set; fog; bans; bots");
  for (const auto& [mistake, complaint] : std::map<std::string, std::string>{
           {"fog exp 7", "server.cfg:7: the density"},
           {"map mars", "server.cfg:7: there is no map"},
           {"exec missing.cfg", "cannot read"},
           {"say \"open", "not closed"},
           {"quit", "'quit'"},
           {"reload", "server.cfg:7:"},
           {"set tick_rate 60", "takes a restart"},
           {fmt::format("set rcon_password x; set rcon_port {}", taken.port()), "cannot open TCP port"}}) {
    folder.write("server.cfg", edit + mistake);
    EXPECT_THAT(server.ask("reload"), AllOf(StartsWith("error:"), HasSubstr(complaint))) << mistake;
    EXPECT_EQ(server.ask("set; fog; bans; bots"), before) << mistake;
  }
  for (const char* blank : {"", "\n\n", "\xEF\xBB\xBF \t\r\n"}) {
    folder.write("server.cfg", blank);
    EXPECT_THAT(server.ask("reload"), HasSubstr("is empty"));
  }
  std::filesystem::remove(folder.path("server.cfg"));
  EXPECT_THAT(server.ask("reload"), HasSubstr("cannot read"));
}

TEST(Reload, AModesSettingGoesToThatModeWhicheverIsRunning) {
  const ScratchFolder folder;
  ConfiguredServer server({"--config", folder.write("server.cfg", "mode dogfight")});
  const auto reload = [&](const std::string& config) {
    folder.write("server.cfg", config);
    EXPECT_THAT(server.ask("reload"), StartsWith("reloaded")) << config;
  };
  const auto value_after = [&](const std::string& commands) {
    server.ask(commands);
    return server.ask("set flag_return");
  };
  reload("mode capture; set flag_return 30");
  EXPECT_EQ(server.ask("set flag_return"), "flag_return 30");
  reload("mode capture; set flag_return 35");
  EXPECT_EQ(server.ask("set flag_return"), "flag_return 35");

  server.ask("mode dogfight");
  reload("mode capture; set flag_return 40");
  EXPECT_EQ(status_of(server)["mode"], "dogfight");
  EXPECT_EQ(value_after("rotation add alps capture; next"), "flag_return 40");

  server.ask("mode dogfight");
  reload("mode capture; set flag_return 45");
  EXPECT_EQ(value_after("mode capture; set flag_return 5"), "flag_return 5");

  reload("mode dogfight");
  EXPECT_EQ(value_after("mode capture"), "flag_return 20");
}

TEST(Reload, AnEditedRotationKeepsItsPlace) {
  const ScratchFolder folder;
  const auto write = [&](const std::vector<std::string>& modes) {
    std::string config;
    for (const std::string& mode : modes) config += "rotation add alps " + mode + "\n";
    return folder.write("server.cfg", config + "next\n");
  };
  ConfiguredServer server({"--config", write({"dogfight", "hunt"})});
  write({"dogfight", "hunt", "capture"});
  EXPECT_THAT(server.ask("reload; rotation"), HasSubstr("hunt (next)"));
  write({"freeflight", "dogfight", "capture", "hunt"});
  EXPECT_THAT(server.ask("reload; rotation"), HasSubstr("capture (next)"));
  write({"freeflight", "capture", "hunt"});
  EXPECT_THAT(server.ask("reload; rotation"), HasSubstr("capture (next)"));
}

TEST(Reload, WithNoConfigSighupEndsNothing) {
  ServerProcess server;
  server.signal(SIGHUP);
  EXPECT_TRUE(server.logs("started without --config"));
  EXPECT_EQ(server.ask("echo alive"), "alive");
}

TEST(Check, FindsAMistakeAndLeavesNoTrace) {
  const ScratchFolder folder;
  const TcpSocket taken;
  const auto check = [&](const std::string& config) {
    Process server({{built("fogline-server"), "--check", "--config", folder.write("server.cfg", config)},
                    {{"XDG_STATE_HOME", folder.path("state")}}});
    const int status = server.wait();
    return fmt::format("{} {}{}", status, server.out(), server.err());
  };
  EXPECT_EQ(check(fmt::format("ban 192.0.2.1; set match_log {}; set metrics_port {}", folder.path("log"),
                              taken.port())),
            "0 the config is good\n");
  EXPECT_EQ(check(page_text("configs/server.cfg") + code_in("docs/hosting.md", "text")),
            "0 the config is good\n");
  EXPECT_THAT(check("bots 2\nrotation add alps chess"),
              AllOf(StartsWith("1 error:"), HasSubstr("server.cfg:2: there is no mode")));
  EXPECT_THAT(check("set match_log " + folder.path("no/log")), HasSubstr("its folder does not exist"));
  EXPECT_EQ(shell("ls " + folder.path()), "server.cfg\n");
}

// The shipped units' own commands, with systemd's own socket activation, and a scratch folder for their
// paths.
TEST(Reload, UnderTheUnitsTheConfigComesThroughASocket) {
  const ScratchFolder folder;
  const auto line_of = [](const char* unit, const std::string& key) {
    const std::string text = page_text(std::string("cmake/packaging/") + unit);
    const std::size_t start = text.find("\n" + key + "=") + key.size() + 2;
    return text.substr(start, text.find('\n', start) - start);
  };
  const std::string mount = line_of("fogline-server.service", "BindReadOnlyPaths");
  const std::string inside = mount.substr(mount.find(':') + 1);
  EXPECT_EQ(mount, line_of("fogline-config.socket", "ListenStream") + ":" + inside);
  EXPECT_THAT(line_of("fogline-server.service", "ExecStart"), testing::EndsWith(" --reload-from " + inside));
  EXPECT_EQ(line_of("fogline-server.service", "ExecReload"), "fogline-server --check --config " + inside);
  EXPECT_THAT(line_of("fogline-server.service", "RestrictAddressFamilies"), HasSubstr("AF_UNIX"));
  EXPECT_EQ(line_of("fogline-config@.service", "ExecStart"), "cat /etc/fogline/server.cfg");

  const std::string socket = folder.path("socket");
  Process helper({{"systemd-socket-activate", "--listen", socket, "--accept", "--inetd", "cat",
                   folder.write("etc/server.cfg", "set hostname Edited")}});
  ASSERT_TRUE(helper.logs("Listening"));
  ConfiguredServer server(
      {"--config", folder.write("copy/server.cfg", "set password x"), "--reload-from", socket});
  EXPECT_EQ(shell(built("fogline-server") + " --check --config " + socket), "the config is good\n");
  EXPECT_EQ(server.ask("reload; set hostname"), "reloaded the config, with 2 changes\nhostname Edited");
  std::filesystem::remove(folder.path("etc/server.cfg"));
  EXPECT_THAT(server.ask("reload"), HasSubstr("sent nothing"));
}

}  // namespace
}  // namespace fogline
