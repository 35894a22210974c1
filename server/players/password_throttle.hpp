// Slows the guessing of passwords, by address, for players and RCON alike.
#pragma once

#include <map>

#include "common/protocol/address.hpp"

namespace fogline {

// Attempts wait rather than fail, so whoever shares an address with a guesser still gets in.
class PasswordThrottle {
 public:
  bool may_try(Address address, double now_s) const;
  void failed(Address address, double now_s);

 private:
  struct Record {
    int failures = 0;
    double next_try_s = 0;
  };

  std::map<Address, Record> records_;
};

}  // namespace fogline
