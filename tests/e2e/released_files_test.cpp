// The files in tests/data, which every later release must open whole.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/e2e/json.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;

TEST(Released, AConfigAMapAPresetAndABanListOpenWhole) {
  const ScratchFolder home;
  std::filesystem::copy(FOGLINE_SOURCE_DIR "/tests/data/0.1.0", home.path("fogline"),
                        std::filesystem::copy_options::recursive);
  ServerProcess server(
      fmt::format("exec {}; set rcon_port; set rcon_port 0", home.path("fogline/server.cfg")),
      {{"XDG_CONFIG_HOME", home.path()}, {"XDG_STATE_HOME", home.path()}});
  for (const char* reply :
       {"hostname Grüne \"Hügel\" #1", "max_clients 24", "tick_rate 60", "max_per_address 3",
        "pixel_tolerance 0.5", "max_rate 32000", "rcon_bind 127.0.0.2", "rcon_port 27015", "fog_keys all",
        "mode dogfight", "bots 3", "teams 1", "score_limit 12", "time_limit 2.5"})
    EXPECT_TRUE(server.prints(std::string(reply) + "\n")) << reply;

  const Json strings = status_of(server)["configstrings"];
  for (const auto& [name, value] : std::map<std::string, std::string>{
           {"CS_FOGTYPE", "linear"},
           {"CS_FOGPARAM", "50 800"},
           {"CS_FOGCOLOR", "1 0.5019608 0 1"},
           {"CS_FOGEPSILON", "0.01"},
           {"CS_FOGLIGHT", "3"},
           {"CS_FOGLAYER", "200 0.02"},
           {"CS_FOGBANKS", "10 300 -20 150 0.05"},
           {"CS_SKY", "0.75"},
           {"CS_TIME", "17.5"},
           {"CS_CHECKSUM", "48c36739"},
           {"CS_TERRAIN",
            "seed 7; faults 40; land 0.5; height 900; feature_size 3000; ridges 0.25; plateau 0.125; "
            "steepness 1.5; valley_floor 20; roughness 0.75; terrace 50; snow_line 700; tree_line 300; "
            "forest 0.375; broadleaf 0.625; grass 0 1 0; rock 1 0 0; sand 1 1 0; leaves 0 0.5 0; shallows 0 "
            "0 1"}})
    EXPECT_EQ(strings[name], value) << name;

  EXPECT_THAT(server.ask("bans"), testing::AllOf(testing::StartsWith("4 banned"), HasSubstr("\n203.0.113.7"),
                                                 HasSubstr("\n127.0.0.1 // Jürgen \"x\"")));
  Launch member = server.probe("ada");
  member.arguments.insert(member.arguments.end(), {"--password", "correct horse"});
  EXPECT_TRUE(Process(member).logs("you are banned"));
  EXPECT_EQ(server.ask("unban 198.51.100.1; unban 198.51.100.2; unban 127.0.0.1"),
            "unbanned 198.51.100.1\nlifted: 198.51.100.1// spam\n"
            "unbanned 198.51.100.2\nlifted: \"198.51.100.2\"\n"
            "unbanned 127.0.0.1\nlifted: 127.0.0.1 // Jürgen \"x\"");

  Process ada(member);
  ada.type("login \"a;b//c # d\"\n");
  EXPECT_TRUE(ada.logs("you are an operator"));
  EXPECT_EQ(
      shell(fmt::format("PATH=/usr/bin:/bin rconclt sesame@127.0.0.2:{} echo in", server.endpoint.port)),
      "in\n");
}

}  // namespace
}  // namespace fogline
