// The functions that turn an entity into sprites, one for each translucent way of drawing.
#pragma once

#include "client/render/carriers.hpp"

namespace fogline {

// An entity to paint, and all that it is painted with.
struct Subject {
  const Frame& frame;
  const Carriers& carriers;
  Sprites& sprites;
  const SceneEntity& entity;
  float distance_m;  // from the camera

  float magnification() const { return frame.camera.magnification(distance_m); }
  float pixel_m() const { return distance_m / frame.focal_px; }
  // From 0 to 1, and new many times a second. It goes by the place, since a key tells when it was sent.
  float flicker(int channel = 0) const;
};

// painters.cpp: what the fog hides as it does a craft.
void paint_engines(const Frame& frame, const Carrier& carrier, Sprites& sprites);
void paint_shot(const Subject& subject);
void paint_missile(const Subject& subject);
void paint_shield(const Subject& subject);
void paint_fumes(const Subject& subject);
// blast_painter.cpp
void paint_blast(const Subject& subject);
// glow_painters.cpp: what shows through more fog, and through smoke.
void paint_light(const Subject& subject);
void paint_flash(const Subject& subject);
void paint_exhaust(const Subject& subject);
void paint_glint(const Subject& subject);
void paint_flag(const Subject& subject);

// The glow factor of a point, or 0 if a hill is in the way.
float glow_at(const Frame& frame, vec3 point);

}  // namespace fogline
