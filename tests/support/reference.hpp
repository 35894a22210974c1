// What should and should not be seen, worked out the slow way and apart from the gate's own code.
#pragma once

#include <string>

#include "tests/support/match.hpp"

namespace fogline {

float reference_range_m(const Fog& fog);

// The highest fog factor at the body's centre or at a spread of points on its surface, or on the ground that
// it lights. With a terrain, only points count that can be seen over it from the eye or from a camera above.
float brightest_factor(const Body& body, vec3 eye, const FogField& fog, const Terrain* terrain = nullptr);

// Whether the layer and the banks hide the body with room to spare for every margin.
bool is_deep_in_fog(const Body& body, vec3 eye, const Fog& fog);

// Empty, or what is in this client's view that the fog hides beyond the margin.
std::string leak_in_view(Match& match, Seat& seat);

}  // namespace fogline
