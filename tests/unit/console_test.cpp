#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "common/base/text.hpp"
#include "server/admin/commands.hpp"
#include "server/admin/rcon.hpp"
#include "server/admin/recordings.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::vector<std::string> statements_in(std::string_view text) {
  const auto statements = parse_statements(text);
  std::vector<std::string> lines;
  for (const Statement& statement : statements.value()) lines.push_back(joined(statement.words, "|"));
  return lines;
}

TEST(Language, SplitsAtSemicolonsAndKeepsQuotedWordsWhole) {
  EXPECT_THAT(statements_in(R"(a b;c "d; e" "" "say ""hi""" // f; g)"),
              ElementsAre("a|b", R"(c|d; e||say "hi")"));
  EXPECT_THAT(statements_in("  # a comment\nfog color #ff0000"), ElementsAre("fog|color|#ff0000"));
  EXPECT_EQ(parse_statements("ok\nsay \"oops", "a.cfg").error(), "a.cfg:2: a double quote is not closed");
}

TEST(Language, SlashesStartACommentOnlyAtTheStartOfAWord) {
  EXPECT_THAT(statements_in("set rcon_password k7//Qz9Xb== // mine"),
              ElementsAre("set|rcon_password|k7//Qz9Xb=="));
  EXPECT_THAT(statements_in("say \"a\"// b\nsay we are # 1;// c"), ElementsAre("say|a", "say|we|are|#|1"));
  Match match;
  Seat& ada = match.join("ada");
  match.must("say Rules: https://misty.example/rules");
  match.play(0.2);
  EXPECT_TRUE(ada.was_told("Rules: https://misty.example/rules"));
}

TEST(Passwords, OneWithAnUnclearEndRefusesItsWholeLineAndIsNotShown) {
  const ScratchFolder folder;
  Match match;
  for (const std::string command : {"set password ", "SET op_password ", "set pasword ", "login "}) {
    for (const char* password : {"Zq # for the mods", "Zq #Zq", "# Zq", "Zq;Zq", "Zq;", ";Zq", "//Zq",
                                 "Zq\"Zq\"", "\"Zq\"Zq", "Zq  Zq"}) {
      const std::string line = "set hostname changed; " + command + password;
      for (const std::string& reply : {match.run(line), match.run("exec " + folder.write("a.cfg", line))}) {
        EXPECT_THAT(reply, testing::MatchesRegex("error: [^\n]*password in double quotes[^\n]*")) << line;
        EXPECT_THAT(reply.substr(reply.rfind(':')), Not(HasSubstr("Zq")));
      }
      EXPECT_TRUE(may_hold_secret(line));
    }
  }
  EXPECT_EQ(match.server.settings.hostname, "Fogline");
  EXPECT_FALSE(match.server.connections.has_password());
}

TEST(Passwords, OneWithAClearEndIsKeptWhole) {
  for (const auto& [written, meant] :
       std::vector<std::pair<std::string, std::string>>{{"a#b//", "a#b//"},
                                                        {"#ab", "#ab"},
                                                        {"  ab; bots 2", "ab"},
                                                        {"ab   //note", "ab"},
                                                        {"correct horse", "correct horse"},
                                                        {R"("a;b # ""c""";bots 2)", R"(a;b # "c")"},
                                                        {R"("ab" # note)", "ab"}}) {
    const auto statements = parse_statements("set password " + written, "a.cfg");
    ASSERT_TRUE(statements) << written;
    EXPECT_EQ(joined(Words(statements->front().words).subspan(2)), meant);
  }
}

RC_GTEST_PROP(Language, QuotedWordsComeBackAsOneStatement, (const std::vector<std::string>& arbitrary)) {
  std::vector<std::string> words{"say"};
  for (const std::string& word : arbitrary) words.push_back(printable(word));
  const auto parsed = parse_statements(quoted(words));
  RC_ASSERT(parsed && parsed->size() == 1U);
  RC_ASSERT(parsed->front().words == words);
}

TEST(ConfigFile, ReadsTheSameHoweverItWasSaved) {
  const ScratchFolder folder;
  for (const char* text : {"fog exp2 0.01\nset hostname Köln\n",
                           "\xEF\xBB\xBF# saved on Windows\r\nFOG\tExp2\t0.01 \r\n\r\nSet HOSTNAME \"Köln\"",
                           "fog\xC2\xA0"
                           "exp2 +1e-2\rset hostname Köln // old Mac\r"}) {
    Match match;
    match.must("exec " + folder.write("server.cfg", text));
    EXPECT_THAT(match.run("fog"), StartsWith("fog exp2 0.01,"));
    EXPECT_EQ(match.server.settings.hostname, "Köln");
  }
}

TEST(ConfigFile, AHashThatStandsAloneStartsAComment) {
  const ScratchFolder folder;
  Match match;
  match.must("exec " + folder.write("a.cfg", "bots 2 # two; \"few\nset hostname Misty #1 # the first"));
  EXPECT_EQ(match.server.game.bots(), 2);
  EXPECT_EQ(match.server.settings.hostname, "Misty #1");
}

TEST(ConfigFile, InAnotherEncodingIsRefusedWithTheLineBeforeAnyOfItRuns) {
  const ScratchFolder folder;
  const std::string path = folder.write("a.cfg", "echo one\nset hostname \"Gr\xFCne H\xFCgel\"");
  EXPECT_EQ(Match().run("exec " + path), "error: " + path + ":2: this is not UTF-8 text; save it as UTF-8");
}

TEST(ConfigFile, FindsTheFilesThatItNamesBesideItself) {
  const ScratchFolder folder;
  folder.write("more/extra.cfg", "exec last.cfg");
  folder.write("more/last.cfg", "echo found");
  std::filesystem::copy(FOGLINE_BUILD_DIR "/lib/fogline/hunt" FOGLINE_MODE_EXTENSION, folder.path("mine.so"));
  EXPECT_EQ(Match().run("exec " + folder.write("a.cfg", "exec more/extra.cfg; mode ./mine.so")),
            "found\nmode mine");
}

TEST(ConfigFile, StopsAtItsFirstErrorAndNamesTheLine) {
  const ScratchFolder folder;
  const std::string inner = folder.write("inner.cfg", "echo one\r\n\r\nfog exp 7\r\necho two");
  const std::string outer = folder.write("outer.cfg", "exec " + inner + "\necho three");
  EXPECT_EQ(Match().run("exec " + outer + "; echo four"),
            "one\nerror: " + inner + ":3: the density must be from 0 to 1, not 7\nfour");
}

TEST(ConfigFile, LimitsAreRefusedByName) {
  const ScratchFolder folder;
  Match match;
  EXPECT_THAT(match.run("exec " + folder.write("self.cfg", "exec " + folder.path("self.cfg"))),
              HasSubstr("nested over 16 deep"));
  EXPECT_THAT(match.run("exec " + folder.write("wide.cfg", std::string("f\0o\0g\0", 6))),
              HasSubstr("save it as UTF-8"));
  EXPECT_THAT(match.run("exec " + folder.write("big.cfg", std::string(max_file_bytes + 1, '\n'))),
              HasSubstr("over the limit of 4 MiB"));
  EXPECT_THAT(match.run("exec /dev/zero; exec " + folder.path()),
              testing::MatchesRegex("error: cannot read.*\nerror: cannot read.*"));
  EXPECT_THAT(match.run("echo " + std::string(max_line_bytes, 'x')),
              HasSubstr("over the limit of 16384 bytes"));
}

TEST(ConfigFile, TheExampleChangesNoDefault) {
  Server unopened({});
  const TickTimes times;
  add_commands(unopened, times);
  const Rcon rcon(unopened);
  const Recordings recordings(unopened, {});
  const auto run = [&](const std::string& commands) {
    std::string replies;
    Shell shell(unopened.console, {}, [&](const Answer& answer) { replies += answer_text(answer); });
    shell.submit(commands);
    shell.run(SIZE_MAX);
    return replies;
  };
  const std::string defaults = run("set; fog");
  EXPECT_THAT(run("exec " FOGLINE_SOURCE_DIR "/configs/server.cfg"), Not(HasSubstr("error:")));
  EXPECT_EQ(run("set; fog"), defaults);
}

TEST(Console, SuggestsWhatASlipMeant) {
  Match match;
  EXPECT_EQ(match.run("stauts"), "error: unknown command 'stauts'; did you mean 'status'?");
  EXPECT_EQ(match.run("fog linaer 1 2"), "error: unknown command 'fog linaer'; did you mean 'fog linear'?");
  EXPECT_EQ(match.run("set hostnme x"), "error: unknown setting 'hostnme'; did you mean 'hostname'?");
  EXPECT_EQ(match.run("set password=x"), "error: put a space after the name, and no '=': set password VALUE");
  EXPECT_EQ(match.run("spawn"), "error: 'spawn' needs one of: drones, light, marker");
  EXPECT_EQ(match.run("fog linear 5"), "error: the end is missing: fog linear START END");
}

TEST(Console, HelpComesFromTheDeclarationsAndListsWhatTheCallerMayRun) {
  Match match;
  match.server.console.add({"loop", "HEIGHT", "Fly a loop.", Access::op, [](Call&) { return "wheee"; }});
  EXPECT_EQ(match.run("help loop"), "loop HEIGHT\n  Fly a loop. For operators.");
  EXPECT_THAT(match.run("help"), HasSubstr("Fly a loop."));
  EXPECT_THAT(match.ask(match.join("ada"), "help"),
              testing::AllOf(HasSubstr("say WORDS"), Not(HasSubstr("loop"))));
}

TEST(Console, CompletesCommandsSettingsAndNames) {
  Match match;
  match.join("ada");
  const Console& console = match.server.console;
  EXPECT_THAT(console.completions("echo a; FOG th"), ElementsAre("thicker", "thinner"));
  EXPECT_THAT(console.completions("set fog_e"), ElementsAre("fog_epsilon"));
  EXPECT_THAT(console.completions("fog preset pe"), ElementsAre("peasoup"));
  EXPECT_THAT(console.completions("kick "), ElementsAre("ada"));
  EXPECT_EQ(completion_suffix("fog t", console.completions("fog t")), "");
  EXPECT_EQ(completion_suffix("fog th", console.completions("fog th")), "i");
  EXPECT_EQ(completion_suffix("tele", console.completions("tele")), "port ");
}

TEST(Completion, FindsFilesWhereACommandTakesOne) {
  const ScratchFolder folder;
  for (const char* name : {"Night.cfg", "Nets/a.cfg", ".hidden", "N;quit"}) folder.write(name, "");
  Match match;
  const Console& console = match.server.console;
  const auto added = [&](const std::string& line) {
    return completion_suffix(line, console.completions(line));
  };
  EXPECT_THAT(console.completions("exec " + folder.path()),
              ElementsAre(folder.path("Nets/"), folder.path("Night.cfg")));
  EXPECT_EQ(added("exec " + folder.path("Ni")), "ght.cfg ");
  EXPECT_EQ(added("mode " + folder.path("Ne")), "ts/");
  EXPECT_EQ(added("mode dog"), "fight ");
  EXPECT_EQ(added("say " + folder.path("Ni")), "");
}

TEST(Console, SomeSettingsHoldOnlyBeforeThePortOpens) {
  Match match({"set tick_rate 60"});
  EXPECT_THAT(match.run("set tick_rate 30"),
              StartsWith("error: tick_rate can be set only before the port opens"));
  EXPECT_EQ(match.run("set tick_rate"), "tick_rate 60");
}

TEST(Text, LosesWhatATerminalWouldActOn) {
  EXPECT_EQ(printable("a\x1b[2J\x07\r\xC2\x9B"
                      "b\tc\n"),
            "a[2Jb c ");
  EXPECT_EQ(printable("\xFF\xC0\x80\xED\xA0\x80x\xE2\x82"), "x");
  EXPECT_EQ(printable("ab\xE2\x80\xAE"
                      "cd\xE2\x80\xAC"),
            "abcd");
  EXPECT_EQ(printable("жук%s{}", 5), "жу");
}

TEST(Text, APasswordIsKnownEvenThroughASlip) {
  for (const char* line : {"login x", "logn x", "set op_password x", "echo; SET pasword x", "password x",
                           "set op_password=x", "password=x", "sett rcon_password \"x"}) {
    EXPECT_TRUE(may_hold_secret(line)) << line;
  }
  for (const char* line :
       {"fog exp 0.1", "say password is no secret", "set password", "help login", "teleport robin 0 9 0"})
    EXPECT_FALSE(may_hold_secret(line)) << line;
}

}  // namespace
}  // namespace fogline
