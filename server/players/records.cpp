#include "server/players/records.hpp"

#include <algorithm>

namespace fogline {
namespace {

constexpr double kept_for_s = 600;
constexpr double kicked_for_s = 60;
constexpr std::size_t most_departures = 8192;
constexpr std::size_t most_places = 8;  // for one key

void release(auto& records, const auto& who) {
  const auto found = records.find(who);
  if (--found->second.departures == 0) records.erase(found);
}

}  // namespace

void Limits::tighten(const Limits& other, double now_s) {
  replies.lower_to(other.replies, now_s);
  chat.lower_to(other.chat, now_s);
  votes.lower_to(other.votes, now_s);
}

void Records::left(const Fingerprint& key, Address address, const Limits& limits, std::optional<Place> place,
                   double now_s) {
  // Tightened, and not replaced, or a second, idle connection could leave last and wipe the slate.
  for (Record* record : {&by_key_[key], &by_address_[address]}) {
    record->limits.tighten(limits, now_s);
    ++record->departures;
  }
  std::vector<Place>& places = by_key_[key].places;
  if (place) places.insert(places.begin(), std::move(*place));
  places.resize(std::min(places.size(), most_places));
  departures_.push_back({key, address, now_s});
}

Limits Records::limits_of(const Fingerprint& key, Address address, double now_s) const {
  Limits limits;
  if (const auto own = by_key_.find(key); own != by_key_.end()) limits.tighten(own->second.limits, now_s);
  if (const auto shared = by_address_.find(address); shared != by_address_.end())
    limits.tighten(shared->second.limits, now_s);
  return limits;
}

std::optional<Place> Records::take_place(const Fingerprint& key, const std::string& asked_name,
                                         const std::string& given_name) {
  const auto record = by_key_.find(key);
  if (record == by_key_.end()) return std::nullopt;
  std::vector<Place>& places = record->second.places;
  auto found = std::ranges::find_if(
      places, [&](const Place& place) { return place.asked_name == asked_name && place.name == given_name; });
  if (found == places.end()) found = std::ranges::find(places, asked_name, &Place::asked_name);
  if (found == places.end()) return std::nullopt;
  Place place = std::move(*found);
  places.erase(found);
  return place;
}

void Records::kicked(const Fingerprint& key, Address address, double now_s) {
  kicks_.push_back({key, address, now_s});
}

double Records::kick_wait_s(const Fingerprint& key, std::optional<Address> address, double now_s) const {
  double wait_s = 0;
  for (const Departure& kick : kicks_) {
    if (kick.key == key || (kick.address == address && !kick.address.is_loopback()))
      wait_s = std::max(wait_s, kick.at_s + kicked_for_s - now_s);
  }
  return wait_s;
}

void Records::begin_round() {
  for (auto& [key, record] : by_key_) {
    for (Place& place : record.places) place.team = place.score = place.deaths = 0;
  }
}

void Records::forget_old(double now_s) {
  while (!kicks_.empty() && now_s - kicks_.front().at_s > kicked_for_s) kicks_.pop_front();
  while (!departures_.empty() &&
         (departures_.size() > most_departures || now_s - departures_.front().at_s > kept_for_s)) {
    release(by_key_, departures_.front().key);
    release(by_address_, departures_.front().address);
    departures_.pop_front();
  }
}

}  // namespace fogline
