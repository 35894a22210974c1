#include "client/discovery/discovery_commands.hpp"

#include "client/discovery/server_browser.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

std::string findings_text(const Findings& findings) {
  const std::size_t count = findings.servers.size();
  std::vector<std::string> lines{fmt::format("{} server{}", count, count == 1 ? "" : "s")};
  for (const FoundServer& server : findings.servers) {
    lines.push_back(fmt::format(
        "{:<21} {:>3} ms  {}/{} players, {} bots, {} on {}, fog {}{}{}: {}", server.address, server.ping_ms,
        server.players, server.max_players, server.bots, server.mode, server.map, server.fog,
        server.needs_password ? ", private" : "", server.compatible ? "" : ", another version", server.name));
  }
  return joined(lines, "\n");
}

auto searching(std::function<void(ServerBrowser&)> start) {
  return [start = std::move(start)](Call& call) {
    return call.words.finish().map([&] {
      ServerBrowser browser;
      start(browser);
      call.pending = [browser]() -> std::optional<Answer> {
        const Findings findings = browser.findings();
        if (findings.searching) return std::nullopt;
        return findings.trouble.empty() ? Answer(findings_text(findings)) : fail("{}", findings.trouble);
      };
      return "";
    });
  };
}

}  // namespace

void add_discovery_commands(Console& console, const std::string& master) {
  console.add({"lan", "", "List the servers on the local network.", Access::anyone,
               searching(&ServerBrowser::search_lan)});
  console.add({"servers", "", "List the servers that the master server knows; see 'help master'.",
               Access::anyone,
               searching([&master](ServerBrowser& browser) { browser.search_master(master); })});
}

Setting master_setting(std::string& master) {
  return {"master", "HOST:PORT of a dpmaster that lists servers. \"\" for none.", Access::anyone,
          [&master] { return master; },
          [&master](Arguments& words) {
            return master_address(joined(words.rest())).map([&](const std::string& address) {
              master = address;
            });
          }};
}

}  // namespace fogline
