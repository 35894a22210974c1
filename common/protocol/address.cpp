#include "common/protocol/address.hpp"

#include <charconv>

#include "common/base/text.hpp"

namespace fogline {

Result<Address> Address::parse(std::string_view text) {
  Address address;
  std::string_view rest = text;
  for (std::uint8_t& octet : address.octets) {
    std::from_chars(rest.data(), rest.data() + rest.size(), octet);
    rest.remove_prefix(rest.find('.') + 1);
  }
  // Whatever is wrong with the text, it does not come back the same.
  if (address.text() == text) return address;
  return fail("'{}' is not an IPv4 address such as 203.0.113.7", printable(text, 40));
}

std::string Address::text() const {
  return fmt::format("{}.{}.{}.{}", octets[0], octets[1], octets[2], octets[3]);
}

}  // namespace fogline
