// Dates and durations as people write them, in whole seconds.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace fogline {

using Date = std::chrono::sys_seconds;

// The wall clock, which can step. It is for what must outlast the process.
Date date_now();

// In UTC, as 2027-01-31T18:00:00Z.
std::string date_text(Date date);
Result<Date> parse_date(std::string_view text);

// Such as 90s, 10m, 2h or 7d.
Result<std::chrono::seconds> parse_duration(std::string_view text);
// In its two largest units, such as "1h 30m".
std::string duration_text(std::chrono::seconds duration);

}  // namespace fogline
