// What the server remembers of players who have left, by their keys, so that leaving and joining again
// neither loses them their place nor frees them from a limit.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/protocol/address.hpp"
#include "common/protocol/allowance.hpp"
#include "common/protocol/keys.hpp"

namespace fogline {

// All that restrains a player. Whatever is added here outlasts a connection.
struct Limits {
  Allowance replies{8'000, 32'000};  // bytes; commands wait while it is overdrawn
  Allowance chat{1, 5};
  Allowance votes{1.0 / 60, 1};  // that they call

  // Takes the stricter of each.
  void tighten(const Limits& other, double now_s);
};

// A pilot's place in the match.
struct Place {
  std::string asked_name;  // as in the hello. It tells apart two pilots who share a machine, and so a key.
  std::string name;
  int team = 0;
  int score = 0;
  int deaths = 0;
  int kills = 0;
};

class Records {
 public:
  // A spectator leaves no place.
  void left(const Fingerprint& key, Address address, const Limits& limits, std::optional<Place> place,
            double now_s);

  // The stricter of what the key and the address left, since anyone can have several of either.
  Limits limits_of(const Fingerprint& key, Address address, double now_s) const;
  // Of the places left under `asked_name`, the one that had `given_name`, or else the latest. A place can be
  // taken back once.
  std::optional<Place> take_place(const Fingerprint& key, const std::string& asked_name,
                                  const std::string& given_name);

  // A kicked player stays out for a while, by key and by address. Loopback is the admin's own machine, or a
  // proxy that everyone shares, so there only the key counts.
  void kicked(const Fingerprint& key, Address address, double now_s);
  // Seconds until they may join, or 0.
  double kick_wait_s(const Fingerprint& key, std::optional<Address> address, double now_s) const;

  // The teams and scores of the last round mean nothing in this one.
  void begin_round();
  void forget_old(double now_s);

 private:
  struct Record {
    Limits limits;
    std::vector<Place> places;
    int departures = 0;  // how many entries of `departures_` need it
  };

  struct Departure {
    Fingerprint key;
    Address address;
    double at_s;
  };

  std::map<Fingerprint, Record> by_key_;
  std::map<Address, Record> by_address_;  // for limits alone
  std::deque<Departure> departures_;      // oldest first
  std::deque<Departure> kicks_;           // the same
};

}  // namespace fogline
