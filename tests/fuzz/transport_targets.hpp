// The fuzz targets for what reads a datagram before anything else does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fogline {

bool fuzz_handshake(std::string_view input);
std::vector<std::string> handshake_seeds();

bool fuzz_datagrams(std::string_view input);
std::vector<std::string> datagram_seeds();

}  // namespace fogline
