// What the sockets that libraries open need from the system.
#pragma once

#include <cstdint>
#include <string>

namespace fogline {

// Call before binding. A restarted server then gets its port back at once, and a second server cannot
// bind the same address and port.
void claim_tcp_port(std::uintptr_t socket);

// Why this thread's last socket call failed.
std::string last_socket_error();

}  // namespace fogline
