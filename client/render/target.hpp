// Where a frame is drawn: straight into the window, or into a buffer that is then resolved or stretched to
// it.
#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "client/render/gl.hpp"

namespace fogline {

class Target {
 public:
  Target();

  // `buffered` draws into a buffer even where the window would do.
  void begin(glm::ivec2 size, int samples, bool buffered);
  void finish(glm::ivec2 window_size) const;
  // False if the driver refused the size or the samples of the last frame.
  bool usable() const;

 private:
  struct Surface {
    Surface(glm::ivec2 pixels, int sample_count);

    glm::ivec2 size;
    int samples;
    bool complete = false;
    GlObject<GlKind::framebuffer> framebuffer;
    GlObject<GlKind::renderbuffer> color;
    GlObject<GlKind::renderbuffer> depth;
  };

  GLint window_depth_bits_ = 0;
  GLint most_samples_ = 0;
  std::optional<Surface> drawn_;
  // A driver may refuse to resolve samples into a window of another format, so they go through this.
  std::optional<Surface> resolved_;
};

}  // namespace fogline
