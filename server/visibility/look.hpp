// One viewer's look through the gate. gate.hpp lists its steps.
#pragma once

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
  float distance2(const Body& body) const {
    return dot(body.position - viewer_.eye, body.position - viewer_.eye);
  }
  // Lower goes first.
  float precedence(const Body& body) const { return distance2(body) * body.remoteness * body.remoteness; }

  // In look.cpp: the range, and ids.
  void begin();
  void mark();
  void review();
  std::span<const std::uint32_t> take_marks();
  void shed_furthest(std::size_t ids);
  void admit(Room room);

  // In hiding.cpp: regional fog, screens and the occluder.
  void recall();
  template <typename Holds>
  void recall(std::vector<Viewshed::Proof>& proofs, Holds holds);
  void count_screens();
  void retest();
  bool is_occluded(std::uint32_t index, Test test);
  void consider(std::uint32_t index);

  const Gate& gate_;
  const Viewer& viewer_;
  Viewshed& view_;
  Scratch& scratch_;
  Sight sight_;
  const Place* places_ = nullptr;   // by the index, plus one, of a body that the view remembers
  std::span<const Place> batches_;  // of marks
  bool scope_is_new_ = false;
  float worth_an_id_ = INFINITY;  // the precedence that a newcomer must be under
};

}  // namespace fogline
