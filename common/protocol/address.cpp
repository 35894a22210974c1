#include "common/protocol/address.hpp"

#include <arpa/inet.h>

#include "common/base/text.hpp"

namespace fogline {

Result<Address> Address::parse(std::string_view text) {
  Address address;
  if (inet_pton(AF_INET, std::string(text).c_str(), address.octets.data()) == 1) return address;
  return fail("'{}' is not an IPv4 address such as 203.0.113.7", printable(text, 40));
}

std::string Address::text() const {
  return fmt::format("{}.{}.{}.{}", octets[0], octets[1], octets[2], octets[3]);
}

}  // namespace fogline
