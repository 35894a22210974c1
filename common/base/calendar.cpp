#include "common/base/calendar.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "common/base/text.hpp"

namespace fogline {
namespace {

namespace chrono = std::chrono;

struct Unit {
  char letter;
  chrono::seconds length;
};

constexpr std::array<Unit, 4> units{
    {{'d', chrono::days(1)}, {'h', chrono::hours(1)}, {'m', chrono::minutes(1)}, {'s', chrono::seconds(1)}}};
constexpr chrono::days longest_duration(36'500);

}  // namespace

Date date_now() {
  return chrono::floor<chrono::seconds>(chrono::system_clock::now());
}

std::string date_text(Date date) {
  const auto midnight = chrono::floor<chrono::days>(date);
  const chrono::year_month_day day(midnight);
  const chrono::hh_mm_ss time(date - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()),
                     time.hours().count(), time.minutes().count(), time.seconds().count());
}

Result<Date> parse_date(std::string_view text) {
  const auto field = [text](std::size_t at, std::size_t digits) {
    const std::string_view part = text.substr(std::min(at, text.size()), digits);
    int value = 0;
    std::from_chars(part.data(), part.data() + part.size(), value);
    return value;
  };
  const Date date = chrono::sys_days(chrono::year(field(0, 4)) / field(5, 2) / field(8, 2)) +
                    chrono::hours(field(11, 2)) + chrono::minutes(field(14, 2)) +
                    chrono::seconds(field(17, 2));
  // Whatever is wrong with the text, such as 30 February, it does not come back the same.
  if (date_text(date) == text) return date;
  return fail("'{}' is not a time in UTC such as 2027-01-31T18:00:00Z", printable(text, 40));
}

Result<chrono::seconds> parse_duration(std::string_view text) {
  const std::string word = lower_case(text);
  std::uint32_t count = 0;
  const char* const end = std::from_chars(word.data(), word.data() + word.size(), count).ptr;
  const auto* const unit = std::ranges::find(units, *end, &Unit::letter);
  if (count == 0 || unit == units.end() || end + 1 != word.data() + word.size())
    return fail("'{}' is not a duration such as 90s, 10m, 2h or 7d", printable(text, 40));
  if (count * unit->length > longest_duration)
    return fail("a duration may be at most {}; leave it out for no end", duration_text(longest_duration));
  return count * unit->length;
}

std::string duration_text(chrono::seconds duration) {
  const auto* unit = units.begin();
  while (duration < unit->length && unit + 1 != units.end()) ++unit;
  std::string text = fmt::format("{}{}", duration / unit->length, unit->letter);
  const chrono::seconds rest = duration % unit->length;
  if (++unit != units.end() && rest >= unit->length)
    text += fmt::format(" {}{}", rest / unit->length, unit->letter);
  return text;
}

}  // namespace fogline
