// The Windows server and probe, against Linux's programs and an admin's tools.
#include <csignal>

#include "common/base/files.hpp"
#include "tests/e2e/json.hpp"
#include "tests/e2e/manual.hpp"
#include "tests/e2e/tcp_socket.hpp"
#include "tests/e2e/wine/windows.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

struct WindowsServer : testing::Test {
  Windows windows;
  ScratchFolder folder;
};

TEST_F(WindowsServer, ServesALinuxClientInEveryModeUntilCtrlC) {
  ServerProcess server(windows.server({"--exec", "bots 2"}));
  Process probe(server.probe("ada"));
  ASSERT_TRUE(runs_ticks(probe, 3));
  for (const std::string mode : {"dogfight", "hunt", "capture", "storm", "freeflight"}) {
    EXPECT_EQ(server.ask("mode " + mode), "mode " + mode);
    EXPECT_TRUE(runs_ticks(probe, 3));
  }
  server.ask("fog none; teleport ada 0 2500 0; spawn drones 40 near ada");
  EXPECT_TRUE(comes_to_see(probe, [](const Json& tick) { return tick["entities"].size() >= 20; }));

  server.signal(SIGINT);
  EXPECT_EQ(server.wait(), 0);
  EXPECT_TRUE(probe.logs("the server is shutting down"));
}

TEST_F(WindowsServer, KeepsItsKeyPrivateAndItsBansInTheUsersFolder) {
  const auto fingerprint = [](Process& server) { return server.err().substr(server.err().find('#'), 33); };
  ServerProcess first(windows.server());
  first.type("ban 203.0.113.7\nquit\n");
  EXPECT_EQ(first.wait(), 0);
  EXPECT_THAT(first.err(), Not(HasSubstr("open to other users")));
  // Wine keeps a file's rights in its Linux permissions.
  const std::string key = Windows::app_data("Local") + "server.key";
  const auto rights_of_others = [&] { return fs::status(key).permissions() & fs::perms::others_all; };
  EXPECT_EQ(rights_of_others(), fs::perms::none);
  fs::permissions(key, fs::perms::others_read, fs::perm_options::add);

  ServerProcess second(windows.server());
  EXPECT_EQ(fingerprint(second), fingerprint(first));
  EXPECT_THAT(second.ask("bans"), HasSubstr("203.0.113.7"));
  EXPECT_TRUE(second.logs("was open to other users, and is now private"));
  EXPECT_EQ(rights_of_others(), fs::perms::none);
}

TEST_F(WindowsServer, ClearsAwayTheCopiesOfModesThatAKilledServerLeft) {
  const fs::path copies = fs::path(Windows::app_data("Local")) / "loaded-modes";
  const fs::path left = copies / "8-1.dll";
  fs::remove_all(copies);
  ASSERT_TRUE(replace_file(left, ""));
  fs::last_write_time(left, fs::file_time_type::clock::now() - std::chrono::hours(1));
  ServerProcess server(windows.server());
  server.type("mode hunt\nquit\n");
  EXPECT_EQ(server.wait(), 0);
  EXPECT_TRUE(fs::is_empty(copies));
}

TEST_F(WindowsServer, ReadsLoadsAndWritesFilesWithAnyNames) {
  const std::string mode = folder.path(awkward_name + "/jägd.dll");
  const std::string log = folder.path(awkward_name + "/記録.jsonl");
  const auto write_config = [&](const std::string& hostname) {
    return folder.write(awkward_name + "/設定.cfg",
                        fmt::format("set hostname {}\r\nmode ./jägd.dll\r\n", hostname));
  };
  const std::string config = write_config("Früh");
  fs::copy(unpacked() + "lib/fogline/hunt.dll", mode);
  ServerProcess server(windows.server({"--config", on_drive_z(config)}));
  EXPECT_THAT(server.ask("mode"), HasSubstr("mode jägd;"));
  EXPECT_THAT(server.ask(fmt::format("set match_log \"Z:{}\"", log)), Not(HasSubstr("error:")));
  Process probe(server.probe("ada"));
  EXPECT_TRUE(eventually([&] { return read_text_file(log).value_or("").find("ada") != std::string::npos; }));

  write_config("Spät");
  server.ask("reload");
  EXPECT_TRUE(eventually([&] { return server.ask("set hostname").ends_with("Spät"); }));
}

TEST_F(WindowsServer, RunsTheManualsModeBuiltAsADll) {
  folder.write("summit.c", code_in("docs/modding.md", "c"));
  shell(fmt::format("cd {0}; ln -s '{1}include' .; {2} mkdir -p '{3}'; mv summit.dll '{3}'", folder.path(),
                    unpacked(), code_in("docs/systems.md", "bash"), Windows::app_data("Roaming") + "modes"));
  ServerProcess server(windows.server({"--exec", "mode summit"}));
  Process probe(server.probe("ada"));
  ASSERT_TRUE(server.logs("ada joined"));
  server.ask("teleport ada 0 2100 0");
  EXPECT_TRUE(probe.logs("ada reached the summit"));
}

TEST_F(WindowsServer, AnswersRconAndPrometheusAndSharesNoPort) {
  const int metrics_port = TcpSocket().port();
  ServerProcess server(
      windows.server({"--exec", fmt::format("set rcon_password sesame; set metrics_port {}", metrics_port)}));
  EXPECT_THAT(shell(fmt::format("PATH=/usr/bin:/bin rconclt sesame@{} 'fog exp 0.01'", server.address())),
              HasSubstr("range of view 623.8 m"));
  EXPECT_TRUE(eventually([&] {
    return shell(fmt::format("curl -s --noproxy '*' 127.0.0.1:{}/metrics || true", metrics_port))
               .find("fogline_") != std::string::npos;
  }));

  Process rival(windows.program("fogline-server",
                                {"--bind", "127.0.0.1", "--port", std::to_string(server.endpoint.port)}));
  EXPECT_EQ(rival.wait(), 1);
  EXPECT_THAT(rival.err(), HasSubstr("already in use"));
}

TEST_F(WindowsServer, ItsPromptEditsCompletesAndRemembersAllButPasswords) {
  Launch launch = windows.server();
  launch.terminal = true;
  const std::string history = Windows::app_data("Local") + "console_history";
  const auto comes_to_remember = [&](const std::string& line) {
    return eventually([&] { return read_text_file(history).value_or("").ends_with("\n" + line + "\n"); });
  };
  {
    Process first(launch);
    ASSERT_TRUE(first.prints("fogline>")) << first.out();
    first.type("set op_password hunter2\r");
    first.type(
        "et hostname Grün Hügelx\x7f\x1b[1;5D\x1b[De\x1b[Hs\r");  // Backspace, Ctrl-Left, Left and Home
    EXPECT_TRUE(comes_to_remember("set hostname Grüne Hügel")) << first.out();
    // A busy server is not waited for, and then completes nothing.
    EXPECT_TRUE(eventually([&] {
      first.type("tele\t\r");
      return eventually([&] { return read_text_file(history).value_or("").ends_with("\nteleport\n"); }, 2);
    }));
    first.type("quit\r");
    EXPECT_EQ(first.wait(), 0);
  }
  EXPECT_THAT(read_text_file(history).value(), Not(HasSubstr("hunter2")));

  Process second(launch);
  ASSERT_TRUE(second.prints("fogline>"));
  second.type("\x1b[A\x1b[A now\r");
  EXPECT_TRUE(comes_to_remember("teleport now"));
}

TEST(WindowsZip, HasTheNoticesAndNeedsOnlyWindowsOwnLibraries) {
  for (const char* file :
       {"licences/libsdl2.txt", "licences/fonts-play.txt", "licences/common-licenses/LGPL-2.1.txt",
        "share/fonts/Play-Regular.ttf", "include/fogline_game.h", "docs/playing.md"}) {
    EXPECT_TRUE(fs::exists(unpacked() + file)) << file;
  }
  // The compiler's DLLs all begin with "lib", and none of Windows' do.
  EXPECT_EQ(shell(fmt::format("cd '{}'; x86_64-w64-mingw32-objdump -p *.exe *.dll lib/fogline/*.dll | "
                              "grep -o 'DLL Name: lib.*' | sort -u",
                              unpacked())),
            "DLL Name: libfribidi.dll\n");
}

}  // namespace
}  // namespace fogline
