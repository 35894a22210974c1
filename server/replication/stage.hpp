// Replication as a stage of the tick: one function from a frozen frame and a viewer to that viewer's
// datagrams.
#pragma once

#include "server/replication/replicator.hpp"
#include "server/visibility/gate.hpp"
#include "server/world/settings.hpp"

namespace fogline {

// All that the viewers of one tick share. Nothing in it changes until the last of them is served.
struct Frame {
  Tick tick;
  const Gate& gate;  // with the tick's bodies indexed
  std::span<const Motion> motions;
  std::span<const Look> looks;
  const Settings& settings;
  std::size_t viewers;
};

// One viewer, who need not be a pilot, and all that is remembered of them from tick to tick.
struct Recipient {
  Viewer viewer;
  const std::shared_ptr<const ConfigPlan>& plan;  // from which the viewer's fog follows
  std::optional<OwnState> own;
  Viewshed& view;
  Replicator& replicator;
};

// What one worker reuses for all its viewers, so that it stays in the cache.
struct StageScratch {
  Gate::Scratch gate;
  Replicator::Scratch replicator;
};

// The only way from the world to a client. It writes to nothing but the recipient, the scratch and the
// outbox, so different recipients can be served at the same time. Returns the bytes sent.
std::size_t replicate(const Frame& frame, const Recipient& recipient, StageScratch& scratch,
                      const Send& outbox);

}  // namespace fogline
