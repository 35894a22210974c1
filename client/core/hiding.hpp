// What the fog and the hills hide from the pilot. The picture, the HUD and the sound all go by these two, so
// that nothing which the server may withhold can be noticed when it is sent.
#pragma once

#include "client/core/scene.hpp"

namespace fogline {

// True if the entity could colour no pixel under a uniform fog, and most likely colours none under a regional
// one. `pilot` is where the craft is, whatever the camera does.
bool fog_hides(const FogField& fog, vec3 pilot, const SceneEntity& entity);

// True if the true heights cut the lines from `eye` to all of the entity, or for a light to all that it
// reaches. Without terrain nothing is hidden.
//
// It is false only when it has found a clear line to a point of the ball that the server goes by. So from
// any eye within `camera_reach_m` of the craft, whatever the server may withhold is hidden, exactly. The
// other way round it samples, and can miss a sliver that shows through a narrow notch.
bool hills_hide(const Terrain* terrain, vec3 eye, const SceneEntity& entity);

// From the pilot's craft, which is where the HUD looks from and the pilot hears.
inline bool hills_hide(const Scene& scene, const SceneEntity& entity) {
  return hills_hide(scene.terrain.get(), scene.own.position, entity);
}

}  // namespace fogline
