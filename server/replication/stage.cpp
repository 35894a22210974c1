#include "server/replication/stage.hpp"

namespace fogline {

std::size_t replicate(const Frame& frame, const Recipient& recipient, StageScratch& scratch,
                      const Send& outbox) {
  Viewshed& view = recipient.view;
  const std::size_t room = recipient.replicator.prepare(view);
  frame.gate.look({recipient.eye, recipient.weather.field, recipient.id}, view, room, scratch.gate);
  return recipient.replicator.send(
      {frame.tick, view, {view, frame.motions}, {view, frame.looks}, recipient.weather.plan, recipient.own},
      scratch.replicator, outbox);
}

}  // namespace fogline
