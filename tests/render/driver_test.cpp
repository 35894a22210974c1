// The shaders keep to what OpenGL defines, and what a driver refuses is reported.
#include <SDL.h>
#include <glad/gl.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "client/render/program.hpp"
#include "tests/render/studio.hpp"

namespace fogline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Driver = Studio;

// Stands in for glShaderSource, until the next renderer loads the driver's functions again.
void GLAD_API_PTR spoil_regional_fog(GLuint shader, GLsizei /*count*/, const GLchar* const* text,
                                     const GLint* /*lengths*/) {
  std::string source = *text;
  if (source.find("#define BANKS") != std::string::npos) source += "nonsense";
  const char* spoiled = source.c_str();
  reinterpret_cast<PFNGLSHADERSOURCEPROC>(SDL_GL_GetProcAddress("glShaderSource"))(shader, 1, &spoiled,
                                                                                   nullptr);
}

TEST_F(Driver, AVariantOfAShaderThatIsRefusedIsReported) {
  glad_glShaderSource = spoil_regional_fog;
  const auto drawn = renderer->draw(scene, camera(), options);
  ASSERT_FALSE(drawn);
  EXPECT_THAT(drawn.error(), AllOf(HasSubstr("refused a shader"), HasSubstr("sea.glsl")));
}

void GLAD_API_PTR refuse_to_link(GLuint /*program*/) {
  ADD_FAILURE() << "a variant was not rehearsed";
}

TEST_F(Driver, NoShaderIsCompiledAfterTheFirstFrame) {
  shoot();
  glad_glLinkProgram = refuse_to_link;
  set_ground([](float x, float z) { return 250 * std::sin(x / 300) * std::sin(z / 400); }, 256);
  scene.own.position.y = 300;
  view = View::chase;
  for (const Kind kind : all_kinds) add(kind, ahead(200) - vec3(0, 240, 0));
  for (int features = 0; features < 16; ++features) {
    Fog fog{.density = features % 2 == 0 ? 0 : 0.002f, .shading = static_cast<float>(features / 2 % 2)};
    if (features / 4 % 2 == 1) fog.layer = {200, 0.001f};
    if (features / 8 == 1) fog.banks = {{ahead(300), 100, 0.01f}};
    set_fog(fog);
    shoot();
  }
}

TEST_F(Driver, AFramebufferThatIsRefusedIsReported) {
  GLint widest = 0;
  glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &widest);
  const auto drawn = renderer->draw(scene, camera(), {.size = {widest + 1, 1}, .quality = Quality::high});
  ASSERT_FALSE(drawn);
  EXPECT_THAT(drawn.error(), HasSubstr("refused a framebuffer"));
  EXPECT_NE(glGetError(), GL_NO_ERROR);
}

// Mesa forgives both faults, so no frame that is drawn here could show them.
TEST(Shaders, NoneReadsATextureAfterADiscardAndAllPlaceVerticesInvariantly) {
  EXPECT_THAT(shader_source("frame.glsl"), HasSubstr("\ninvariant gl_Position;"));
  int discards = 0;
  for (const auto& file : std::filesystem::directory_iterator(FOGLINE_SOURCE_DIR "/shaders")) {
    SCOPED_TRACE(file.path());
    const std::string_view source = shader_source(file.path().filename().string());
    const std::size_t discard = source.find("discard;");
    if (discard == std::string_view::npos) continue;
    ++discards;
    EXPECT_THAT(source.substr(discard), Not(testing::ContainsRegex("texture\\(|dFd[xy]|fwidth")));
  }
  EXPECT_GT(discards, 0);
}

}  // namespace
}  // namespace fogline
