// A network namespace that nothing outside can reach, for programs that bind every address or that must not
// take their server for a local one. Its one machine has loopback, 192.0.2.1 and 192.0.2.2.
#pragma once

#include "tests/support/process.hpp"

namespace fogline {

class PrivateNetwork {
 public:
  // Some systems let no ordinary user make a namespace.
  bool exists() { return holder_.prints("\n"); }

  Launch inside(Launch launch) {
    launch.arguments.insert(launch.arguments.begin(), {"nsenter", "--target", holder_.last_line(), "--user",
                                                       "--net", "--preserve-credentials"});
    return launch;
  }

 private:
  static constexpr const char* setup =
      "PATH=$PATH:/usr/sbin; ip link set lo up; ip address add 192.0.2.1/24 dev lo; "
      "ip address add 192.0.2.2/24 dev lo; echo $$; exec cat";

  Process holder_{{{"unshare", "--map-root-user", "--net", "sh", "-ec", setup}}};
};

}  // namespace fogline
