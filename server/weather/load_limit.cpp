#include "server/weather/load_limit.hpp"

#include <algorithm>
#include <cmath>

#include "common/protocol/config_plan.hpp"

namespace fogline {
namespace {

// Shares of the tick.
constexpr double close_above = 0.92;
constexpr double close_down_to = 0.8;
constexpr double open_below = 0.68;
// Replication may always have this much. If the tick overruns all the same, thicker fog would not save it.
constexpr double replications_due = 0.25;

constexpr std::size_t judged_ticks = 5;  // their median, so that one stall closes nothing
constexpr double most_pairs = 3e6;       // about 400 MB
constexpr double usual_pair_s = 30e-9;   // a guess, for when too few are served to measure
constexpr double sudden_rise = 1.5;      // well past the census's own error
constexpr double forgetting_per_s = 0.02;
constexpr double hold_after_closing_s = 3;
constexpr double most_growth_per_s = 0.2;  // of the pairs
constexpr double opening_per_s = 0.1;      // in thickness: from 1,000 m to no limit takes half a minute

// A match with no more pairs than this is never limited, however slow its ticks: something else is the cause.
double least_pairs(std::size_t viewers) {
  return std::max(50'000.0, 32 * static_cast<double>(viewers));
}

// The time that replication can have.
double allowance_s(TickCost cost, double tick_s) {
  return std::max(close_down_to * tick_s - (cost.total_s - cost.replication_s), replications_due * tick_s);
}

}  // namespace

void LoadLimit::account(TickCost cost) {
  if (costs_.size() == judged_ticks) costs_.erase(costs_.begin());
  costs_.push_back(cost);
}

TickCost LoadLimit::usual_cost() const {
  std::vector<TickCost> sorted = costs_;
  std::ranges::sort(sorted, {}, &TickCost::total_s);
  return sorted.empty() ? TickCost{} : sorted[sorted.size() / 2];
}

// What is served now, and as many more as the spare time should pay for.
double LoadLimit::affordable_pairs(TickCost cost, double tick_s) const {
  const double spare_s = std::max(allowance_s(cost, tick_s) - cost.replication_s, 0.0);
  return std::min(
      {pairs_ + spare_s / usual_pair_s, std::max(proven_pairs_, pairs_), most_pairs / sudden_rise});
}

void LoadLimit::close_to(float range_m) {
  limit_m_ = std::min(limit_m_, std::max(range_m, least_range_limit_m));
  costs_.clear();
  hold_s_ = hold_after_closing_s;
}

// It slows down at the edge of a crowd, where a little more range is many more pairs.
void LoadLimit::open(const PairCensus& census, double pairs, double tick_s) {
  if (limit_m_ == unlimited_m) return;
  const auto after = [&](double seconds) {
    return range_at_thickness(thickness_of(limit_m_) - static_cast<float>(opening_per_s * seconds));
  };
  const double growth_per_s = census.pairs_within(after(1)) / pairs - 1;
  limit_m_ = after(tick_s * most_growth_per_s / std::max(growth_per_s, most_growth_per_s));
}

float LoadLimit::update(std::span<const Watcher> watchers, std::span<const Body> bodies, double tick_s) {
  const double least = least_pairs(watchers.size());
  const TickCost cost = usual_cost();
  const bool judged = costs_.size() == judged_ticks;
  const double affordable = std::max(affordable_pairs(cost, tick_s), least);
  const PairCensus census(watchers, bodies, affordable, random_);
  const double pairs = census.pairs_within(limit_m_);
  proven_pairs_ *= 1 + forgetting_per_s * tick_s;

  if (pairs > sudden_rise * affordable) {
    close_to(census.limit_for(affordable));
    pairs_ = affordable;
  } else if (judged && pairs > least && cost.total_s > close_above * tick_s &&
             cost.replication_s > allowance_s(cost, tick_s)) {
    pairs_ = proven_pairs_ = std::max(pairs * allowance_s(cost, tick_s) / cost.replication_s, least);
    close_to(census.limit_for(pairs_));
  } else {
    pairs_ += (pairs - pairs_) / judged_ticks;
    hold_s_ -= tick_s;
    const bool has_time =
        cost.total_s < open_below * tick_s || cost.replication_s < open_below * replications_due * tick_s;
    const bool has_room = judged && has_time && pairs_ < most_pairs / sudden_rise;
    if (hold_s_ < 0 && (has_room || pairs_ < least / sudden_rise))
      open(census, std::max(pairs, least), tick_s);
  }

  // A limit that holds nobody back is over.
  if (std::ranges::none_of(watchers,
                           [&](const Watcher& watcher) { return watcher.wanted_range_m > limit_m_; }))
    limit_m_ = unlimited_m;
  return std::floor(limit_m_);
}

}  // namespace fogline
