#include "client/canvas/painter.hpp"

namespace fogline {

Painter::Painter() {
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, atlas_.id());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, Atlas::side, Atlas::side, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Result<> Painter::paint(Canvas& canvas) {
  if (!errors_.empty()) return fail("the graphics driver refused a shader:{}", errors_);
  if (canvas.indices().empty()) return {};
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, atlas_.id());
  if (const auto [first, end] = canvas.atlas().take_changed_rows(); first < end) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, Atlas::side, end - first, GL_RED, GL_UNSIGNED_BYTE,
                    &canvas.atlas().texels()[first * Atlas::side]);
  }
  const glm::ivec2 size(canvas.size());
  glViewport(0, 0, size.x, size.y);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glUniform2f(glGetUniformLocation(program_.use({}), "screen"), canvas.size().x, canvas.size().y);
  mesh_.set_vertices(canvas.corners());
  mesh_.set_indices(canvas.indices());
  mesh_.draw();
  return {};
}

}  // namespace fogline
