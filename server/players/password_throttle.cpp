#include "server/players/password_throttle.hpp"

#include <algorithm>

namespace fogline {
namespace {

constexpr int free_failures = 2;
constexpr double wait_per_failure_s = 0.5;
constexpr double longest_wait_s = 3;
constexpr double forget_after_s = 300;
constexpr std::size_t most_records = 4096;

}  // namespace

bool PasswordThrottle::may_try(Address address, double now_s) const {
  const auto found = records_.find(address);
  return found == records_.end() || now_s >= found->second.next_try_s;
}

void PasswordThrottle::failed(Address address, double now_s) {
  if (records_.size() >= most_records && !records_.contains(address)) {
    records_.erase(
        std::ranges::min_element(records_, {}, [](const auto& entry) { return entry.second.next_try_s; }));
  }
  Record& record = records_[address];
  record.failures = now_s > record.next_try_s + forget_after_s ? 1 : std::min(record.failures + 1, 100);
  record.next_try_s =
      now_s + std::clamp((record.failures - free_failures) * wait_per_failure_s, 0.0, longest_wait_s);
}

}  // namespace fogline
