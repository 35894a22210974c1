// The system's fonts, each opened when a character first needs it.
#pragma once

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <array>
#include <map>
#include <memory>

namespace fogline {

class Fonts {
 public:
  Fonts();

  // The font most like the game's own that has this character. If none has it, the game's own, and null only
  // on a system without fonts.
  FT_Face face_for(char32_t code, bool bold);

 private:
  template <auto Free>
  struct Freeing {
    void operator()(auto* thing) const { Free(thing); }
  };

  FT_Face open(const FcPattern* font);

  std::unique_ptr<FcConfig, Freeing<FcConfigDestroy>> config_;
  std::unique_ptr<FT_LibraryRec_, Freeing<FT_Done_FreeType>> library_;           // which owns the faces
  std::array<std::unique_ptr<FcFontSet, Freeing<FcFontSetDestroy>>, 2> ranked_;  // regular and bold
  std::map<const FcPattern*, FT_Face> faces_;
};

}  // namespace fogline
