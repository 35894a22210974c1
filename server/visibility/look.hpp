// One viewer's look through the gate. gate.hpp lists its steps.
#pragma once

#include <optional>

#include "server/visibility/gate.hpp"

namespace fogline {

class Gate::Look {
 public:
  Look(const Gate& gate, const Viewer& viewer, Viewshed& view, Scratch& scratch)
      : gate_(gate),
        viewer_(viewer),
        view_(view),
        scratch_(scratch),
        sight_(viewer, gate.margin_, scratch.sight_) {}

  void take(Room room);
  Verdict judge(const Body& body);

 private:
  using Id = Viewshed::Id;
  using Test = Sight::Test;

  const Body& body_at(std::uint32_t index) const { return gate_.bodies_[index]; }
  std::uint32_t body_of(Id id) const { return view_.sightings_[id].body; }
  float distance2(vec3 position) const { return dot(position - viewer_.eye, position - viewer_.eye); }
  // Lower goes first.
  float precedence(const Body& body) const {
    return distance2(body.position) * body.remoteness * body.remoteness;
  }

  // In crossing.cpp: what has come into range, and what has left it.
  void cross();
  void cross_grid(GridIndex index, const std::optional<Viewshed::Standpoint>& earlier);
  void cross_addressed();
  void mark(std::uint32_t index);
  void review();
  void clear_marks();

  // In look.cpp: ids.
  void begin();
  void shed_furthest(std::size_t ids);
  void admit(Room room);

  // In recall.cpp: what was hidden a tick ago.
  void recall();
  template <typename Holds>
  void recall(Viewshed::Proofs& proofs, bool are_stale, Holds holds);

  // In hiding.cpp: regional fog, screens and the occluder.
  void withhold(Id id);
  void count_screens();
  void retest();
  void list_turns();
  void retest_for_fog();
  void retest_for_occluder();
  void consider(std::span<const std::uint32_t> candidates);
  void pass_fog(std::span<const std::uint32_t> candidates);
  template <typename IndexOf, typename Shows, typename Hidden>
  void ask_fog(std::span<const std::uint32_t> items, Test test, IndexOf index_of, Shows shows, Hidden hidden);
  template <typename IndexOf, typename Hidden>
  void ask_occluder(float spare_m, IndexOf index_of, Hidden hidden);

  const Gate& gate_;
  const Viewer& viewer_;
  Viewshed& view_;
  Scratch& scratch_;
  Sight sight_;
  std::uint32_t last_indexing_ = 0;
  bool follows_on_ = false;  // from a look at the last indexing, by the same viewer
  bool occluder_is_new_ = false;
  bool scope_is_new_ = false;
  float worth_an_id_ = INFINITY;  // the precedence that a newcomer must be under
};

}  // namespace fogline
