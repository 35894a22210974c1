// All that recording costs the tick: a copy of what has changed, in the server's own forms. Another thread
// makes a moment of it. Nothing is read here of the connections or of the world's secret.
#pragma once

#include <memory>
#include <vector>

#include "common/recording/moment.hpp"
#include "server/core/server.hpp"

namespace fogline {

struct TickCopy {
  struct Change {
    EntityId slot;
    RecordedEntity entity;
  };

  // Brings up to this tick a moment that has had every copy before it.
  void apply_to(Moment& moment);
  std::size_t bytes() const;  // roughly

  Tick tick = 0;
  std::shared_ptr<const Land> land;
  std::shared_ptr<const MatchCard> match;
  std::vector<std::shared_ptr<const Conditions>> weathers;
  std::vector<RecordedPilot> pilots;
  std::vector<Change> changes;
  std::vector<Motion> motions;
  std::vector<std::pair<EntityId, float>> densities;
  std::vector<Notice> notices;
  std::vector<Mark> marks;
};

class TickCopier {
 public:
  explicit TickCopier(Server& server) : server_(server) {}

  TickCopy copy();

 private:
  struct KeptCard {
    std::shared_ptr<const PilotCard> card;
    std::uint64_t objectives_revision = 0;
  };

  void copy_setting(TickCopy& copy);
  const std::shared_ptr<const PilotCard>& card_of(const Pilot& pilot);
  void copy_pilots(TickCopy& copy);
  void copy_entities(TickCopy& copy);

  Server& server_;
  std::shared_ptr<const Land> land_;
  std::shared_ptr<const MatchCard> match_;
  std::vector<KeptCard> cards_;         // by pilot
  std::vector<std::uint32_t> serials_;  // by slot
};

}  // namespace fogline
