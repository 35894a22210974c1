// The commands and settings that a mode brings to the console.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/console/console.hpp"
#include "server/modes/module.hpp"
#include "server/world/world.hpp"

namespace fogline {

class Declarations {
 public:
  Declarations(Console& console, const World& world) : console_(console), world_(world) {}

  // Whether the module's could replace those of the running mode.
  Result<> check(const Module& module) const;
  // The module must last until the next call.
  void replace(const std::string& mode, const Module& module);
  // 0 if the running mode has none of that name.
  float setting(std::string_view name) const;

 private:
  Console& console_;
  const World& world_;
  std::vector<std::string> commands_;
  std::map<std::string, float*, std::less<>> settings_;
  // By mode and name. They outlast a mode, so that a rotation comes back to what the admin set.
  std::map<std::pair<std::string, std::string>, float> values_;
};

}  // namespace fogline
