// The fonts that the game can draw with, each opened when a character first needs it.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <memory>

namespace fogline {

class Fonts {
 public:
  Fonts();
  ~Fonts();

  // The font most like the game's own that has this character. If none has it, the game's own, and null only
  // on a system without fonts.
  FT_Face face_for(char32_t code, bool bold);

 private:
  struct Catalogue;  // each system finds its fonts in its own way

  static FT_Library start_freetype() {
    FT_Library library = nullptr;
    FT_Init_FreeType(&library);
    return library;
  }

  // It owns the faces.
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{start_freetype(), FT_Done_FreeType};
  std::unique_ptr<Catalogue> catalogue_;
};

}  // namespace fogline
