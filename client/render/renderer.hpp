// Draws a scene with OpenGL 3.3. With camera.hpp, quality.hpp and image.hpp, this is all that callers need.
#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>

#include "client/core/scene.hpp"
#include "client/render/camera.hpp"
#include "client/render/image.hpp"
#include "client/render/quality.hpp"
#include "common/base/result.hpp"

namespace fogline {

struct DrawOptions {
  glm::ivec2 size{1280, 720};  // of the default framebuffer, in pixels
  Quality quality = Quality::low;
  bool own_craft = false;         // true for the chase view
  bool wait_for_terrain = false;  // makes the frame complete, however long that takes
  // If set, the picture is drawn at this share of its size and then stretched. Changing between shares, 1
  // included, is quick.
  std::optional<float> scale{};
  bool cockpit = false;  // true for the cockpit view
};

struct DrawStats {
  int triangles = 0;
  int entity_triangles = 0;  // the part of them that moves with what the server sent, seen or not
  bool complete = false;     // false while a new map's terrain is being prepared
};

// The context that is current at `create` must be current for every call, the destructor included. It needs
// no multisampling. With a 24-bit depth buffer, the lowest quality saves a copy of each frame.
class Renderer {
 public:
  using GlLoader = void* (*)(const char* name);  // as SDL_GL_GetProcAddress

  // Also loads the functions of <glad/gl.h>, for everyone.
  static Result<Renderer> create(GlLoader loader);

  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  // Fills the default framebuffer and leaves it bound. It sets all the GL state that it depends on, and
  // accepts a scene without terrain. It fails once the driver has refused a shader or a framebuffer, since
  // the picture would then lack things, or their fog.
  Result<DrawStats> draw(const Scene& scene, const Camera& camera, const DrawOptions& options);

  // GL_RENDERER, for `default_quality` and the log.
  const std::string& device() const;

 private:
  struct Passes;
  explicit Renderer(std::unique_ptr<Passes> passes);

  std::unique_ptr<Passes> passes_;
};

}  // namespace fogline
