// Finds how large a datagram the path to a client carries.
//
// Some paths drop large datagrams in silence, and from here that looks like any other loss. So while large
// ones are being sent, the server checks every few seconds, with a padded probe that the client echoes. If no
// echo comes it tries every size, a few times over, and settles on the largest that passed. If none did, the
// path is down rather than narrow, and nothing changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "common/net/sealed_link.hpp"

namespace fogline {

class SizeSearch {
 public:
  std::size_t path_bytes() const { return path_bytes_; }

  void sent(std::size_t bytes) { size_matters_ |= bytes > nearly_full_bytes; }
  // A probe's token is its size. A client that lies about it spoils only its own snapshots.
  void echoed(std::uint64_t token);
  // Calls `probe` with each size that is due to be tried. Returns whether `path_bytes` has changed.
  bool advance(double now_s, double round_trip_s, const std::function<void(std::size_t bytes)>& probe);
  bool is_due(double now_s) const { return now_s >= next_s_ && (size_matters_ || tries_ > 0); }

 private:
  // Snapshots are cut between records, so even a full one falls a little short of the limit.
  static constexpr std::size_t nearly_full_bytes = narrowest_path_bytes - 100;

  std::size_t path_bytes_ = max_datagram_bytes;
  bool size_matters_ = false;
  double next_s_ = 0;
  int checks_ = 0;

  // The check that is under way.
  int tries_ = 0;
  std::size_t hoped_bytes_ = 0;
  std::size_t passed_bytes_ = 0;
};

}  // namespace fogline
