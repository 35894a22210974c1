#include "client/render/target.hpp"

#include <algorithm>

namespace fogline {
namespace {

void copy(GLuint from, GLuint to, glm::ivec2 size, glm::ivec2 new_size) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, new_size.x, new_size.y, GL_COLOR_BUFFER_BIT,
                    new_size == size ? GL_NEAREST : GL_LINEAR);
}

}  // namespace

Target::Surface::Surface(glm::ivec2 pixels, int sample_count) : size(pixels), samples(sample_count) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
  const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(color.id(), GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depth.id(), GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

Target::Target() {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  GLint type = GL_NONE;
  glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                        &type);
  if (type != GL_NONE) {
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE,
                                          &window_depth_bits_);
  }
  glGetIntegerv(GL_MAX_SAMPLES, &most_samples_);
}

void Target::begin(glm::ivec2 size, int samples, bool buffered) {
  samples = std::min(samples, most_samples_);
  buffered |= samples > 0 || window_depth_bits_ < 24;
  if (drawn_ && (!buffered || drawn_->size != size || drawn_->samples != samples)) {
    drawn_.reset();
    resolved_.reset();
  }
  if (!drawn_ && buffered) drawn_.emplace(size, samples);
  if (!resolved_ && samples > 0) resolved_.emplace(size, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_ ? drawn_->framebuffer.id() : 0);
  glViewport(0, 0, size.x, size.y);
}

bool Target::usable() const {
  return (!drawn_ || drawn_->complete) && (!resolved_ || resolved_->complete);
}

void Target::finish(glm::ivec2 window_size) const {
  if (resolved_) copy(drawn_->framebuffer.id(), resolved_->framebuffer.id(), drawn_->size, drawn_->size);
  if (drawn_) copy((resolved_ ? resolved_ : drawn_)->framebuffer.id(), 0, drawn_->size, window_size);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, window_size.x, window_size.y);
}

}  // namespace fogline
