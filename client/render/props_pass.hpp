// Draws trees, bushes and boulders near the camera, which give a sense of speed and depth.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "client/render/frame.hpp"
#include "client/render/ground.hpp"

namespace fogline {

class PropsPass {
 public:
  explicit PropsPass(std::string& errors);

  int draw(const Frame& frame, const std::shared_ptr<const Ground>& ground, std::span<const Lamp> lamps);

 private:
  struct Prop {
    vec3 foot;
    float height_m;
    vec3 color;  // linear
    bool round;
  };
  struct Instance {
    vec3 foot;  // relative to the camera
    float height_m;
    vec3 color;
    float fineness;  // 0 where the fine shape has become the coarse one
    vec3 lamplight;
    float turn;
    float opacity;
  };
  struct Reach {
    float all_m;
    float fine_m;
  };

  static std::vector<Prop> scatter(const Ground& ground, glm::ivec2 chunk);
  void gather(const Frame& frame, glm::ivec2 chunk, Reach reach, std::span<const Lamp> lamps);

  Program program_;
  std::array<Mesh, 4> meshes_;  // conifer and round, each coarse and then fine
  std::array<std::vector<Instance>, 4> instances_;
  std::shared_ptr<const Ground> ground_;
  std::unordered_map<int, std::vector<Prop>> chunks_;  // scattered when first seen
};

}  // namespace fogline
