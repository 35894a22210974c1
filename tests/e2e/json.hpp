// What the programs print as JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace fogline {

using Json = nlohmann::json;

inline Json status_of(Process& server) {
  return Json::parse(server.ask("status json"));
}

// Whether a watching probe comes to print a tick of which this is true.
inline bool comes_to_see(Process& probe, const std::function<bool(const Json&)>& holds) {
  return eventually([&] {
    const std::string line = probe.last_line();
    return !line.empty() && holds(Json::parse(line));
  });
}

inline bool comes_to_have(Process& probe, const std::string& fog_param) {
  return comes_to_see(probe,
                      [&](const Json& tick) { return tick["configstrings"]["CS_FOGPARAM"] == fog_param; });
}

inline bool runs_ticks(Process& probe, int count) {
  if (!probe.prints("\n")) return false;
  const int start = Json::parse(probe.last_line())["tick"];
  return comes_to_see(probe, [&](const Json& tick) { return tick["tick"] >= start + count; });
}

}  // namespace fogline
