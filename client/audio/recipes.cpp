#include "client/audio/recipes.hpp"

namespace fogline {
namespace {

using enum Effect;

// Good news rises in pitch, and bad news falls. What the instruments say is a clean tone, and what happens
// outside has noise in it.
// clang-format off
constexpr auto notes = std::to_array<Note>({
    //          delay   attack  decay    loud    tone          reedy  noise
    {gun,       0,      0.001f, 0.035f, {0.45f, {520, 90},     0.3f,  0.55f, {2600, 2600}}},
    {explosion, 0,      0.001f, 0.04f,  {0.6f,  {200, 60},     0,     0.9f,  {5000, 1200}}},
    {explosion, 0,      0.004f, 0.35f,  {1.1f,  {75, 28},      0.3f,  0.7f,  {700, 160}}},
    {hit,       0,      0.001f, 0.03f,  {0.3f,  {1500, 1400},  0.3f}},
    {hurt,      0,      0.001f, 0.07f,  {0.8f,  {170, 60},     0.3f,  0.4f,  {900, 900}}},
    {boost,     0,      0.003f, 0.09f,  {0.7f,  {110, 40},     0.2f,  0.3f,  {500, 200}}},
    {boost,     0,      0.08f,  0.25f,  {0.45f, {140, 330},    0.2f,  0.85f, {500, 3600}}},
    // A sonar's, with two reflections.
    {ping,      0,      0.004f, 0.22f,  {0.34f, {1320, 1290}}},
    {ping,      0.24f,  0.02f,  0.22f,  {0.09f, {1305, 1280}}},
    {ping,      0.5f,   0.04f,  0.25f,  {0.03f, {1295, 1270}}},
    // It waits for the ping to fade, which a fast link would not.
    {echo,      0.2f,   0.004f, 0.05f,  {0.24f, {1760, 1760}}},
    {echo,      0.3f,   0.004f, 0.12f,  {0.24f, {2349, 2349}}},
    {pinged,    0,      0.006f, 0.16f,  {0.32f, {622, 600},    0.4f}},
    {pinged,    0.17f,  0.006f, 0.26f,  {0.32f, {440, 415},    0.4f}},
    {smoke,     0,      0.002f, 0.05f,  {0.6f,  {150, 55},     0,     0.2f,  {600, 300}}},
    {smoke,     0.03f,  0.12f,  0.5f,   {0.3f,  {100, 100},    0,     1,     {6000, 900}}},
    {flare,     0,      0.001f, 0.025f, {0.6f,  {420, 130},    0,     0.35f, {3000, 1000}}},
    {flare,     0.02f,  0.03f,  0.3f,   {0.17f, {2900, 1300},  0,     0.6f,  {7000, 4000}}},
    {missile,   0,      0.001f, 0.04f,  {0.6f,  {130, 70},     0.8f,  0.3f,  {1500, 500}}},
    {missile,   0.04f,  0.05f,  0.4f,   {0.55f, {330, 110},    0.3f,  0.85f, {4200, 500}}},
    {lamp,      0,      0.001f, 0.006f, {0.4f,  {2100, 1500},  0,     0.5f,  {6000, 6000}}},
    {lamp,      0.05f,  0.001f, 0.014f, {0.4f,  {700, 380},    0.3f,  0.3f,  {3000, 3000}}},
    {lock,      0,      0.003f, 0.025f, {0.14f, {988, 988},    0.2f}},
    {lock,      0.07f,  0.003f, 0.025f, {0.14f, {988, 988},    0.2f}},
    {lock,      0.14f,  0.003f, 0.11f,  {0.14f, {1480, 1480},  0.2f}},
    {refused,   0,      0.003f, 0.035f, {0.3f,  {185, 175},    0.9f}},
    {refused,   0.1f,   0.003f, 0.05f,  {0.3f,  {139, 131},    0.9f}},
});
// clang-format on

}  // namespace

std::span<const Note> all_notes() {
  return notes;
}

}  // namespace fogline
