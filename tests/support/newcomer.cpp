#include "tests/support/newcomer.hpp"

#include <algorithm>

#include "client/core/contacts.hpp"

namespace fogline {
namespace {

constexpr double reaction_s = 0.3;
constexpr double decide_every_s = 0.55;
constexpr float shortest_tap_s = 0.07f;
constexpr float faintest_noticed = 0.25f;

}  // namespace

Newcomer::Intent Newcomer::decide(const GameClient& client) {
  const Scene& scene = client.scene();
  const std::vector<Contact> contacts = find_contacts(scene);
  const auto enemy = std::ranges::find_if(contacts, [](const Contact& contact) {
    return contact.clarity > faintest_noticed && !contact.craft->look.name.empty();
  });
  const vec3 aim =
      (enemy != contacts.end() ? enemy->lead : client.home() + vec3(0, 150, 0)) - scene.own.position;
  const glm::vec2 turn_deg = turn_between({scene.own.yaw_deg, scene.own.pitch_deg, 0}, {bearing_deg(aim), 0});
  const auto hold_for = [&](float degrees) {
    const float seconds = std::abs(degrees) / max_turn_dps * random_.between(0.6f, 1.5f);
    return std::abs(degrees) < 3 ? 0 : std::copysign(seconds + shortest_tap_s, degrees);
  };
  const vec3 ahead = scene.own.position + scene.own.velocity * 1.5f;
  const bool too_low = ahead.y < scene.terrain->surface(ahead.x, ahead.z) + 15;
  return {scene.time_s + reaction_s,
          {hold_for(turn_deg.x), hold_for(turn_deg.y)},
          glm::length(aim) > 220 && glm::length(turn_deg) < 50 && !too_low,
          too_low,
          enemy != contacts.end() && glm::length(turn_deg) < 20};
}

Stick Newcomer::fly(const GameClient& client) {
  const Scene& scene = client.scene();
  if (scene.time_s >= next_decision_s_) {
    next_decision_s_ = scene.time_s + decide_every_s;
    intents_.push_back(decide(client));
  }
  for (; !intents_.empty() && intents_.front().due_s <= scene.time_s; intents_.pop_front())
    current_ = intents_.front();
  const auto held_s = static_cast<float>(scene.time_s - current_.due_s);
  const auto key = [&](float hold_s) {
    return held_s < std::abs(hold_s) ? std::copysign(key_turn_share(held_s), hold_s) : 0;
  };
  const Stick stick{.forward = current_.forward ? 1.0f : 0,
                    .up = current_.climb ? 1.0f : 0,
                    .yaw = key(current_.hold_s.x),
                    .pitch = key(current_.hold_s.y),
                    .fire = current_.fire};
  return with_aim_assist(stick, scene, find_contacts(scene));
}

}  // namespace fogline
