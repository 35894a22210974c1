// The rules for pilots' names, which admins must be able to tell apart and to type.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace fogline {

// Whether a PLAYER argument is a player's number and not a name.
bool is_player_number(std::string_view word);

// The name nearest to `wanted` that is printable, short enough and free, and that no command would take for a
// number or an address. `is_taken` is asked in lower case.
std::string free_name(std::string_view wanted, const std::function<bool(const std::string&)>& is_taken,
                      std::uint64_t names_given);

}  // namespace fogline
