// Prometheus metrics at /metrics. The tick only stores numbers, and other threads serve them.
#pragma once

#include <memory>

#include "server/admin/addon.hpp"
#include "server/core/server.hpp"

namespace fogline {

// Adds the settings `metrics_port` and `metrics_bind` to the server's console.
std::unique_ptr<Addon> make_metrics(Server& server);

}  // namespace fogline
