// Finds fonts with fontconfig.
#include <fontconfig/fontconfig.h>

#include <array>
#include <map>
#include <span>

#include "client/canvas/fonts.hpp"

namespace fogline {
namespace {

// DejaVu Sans comes second because it has Hebrew, Arabic and many symbols, and is nearly everywhere.
constexpr std::array<const char*, 2> wanted{"Play,DejaVu Sans,sans-serif:weight=80",
                                            "Play,DejaVu Sans,sans-serif:weight=200"};

// Emoji fonts hold coloured pictures in place of outlines.
bool has_outlines(const FcPattern* font) {
  FcBool outlines = FcFalse;
  FcBool colored = FcFalse;
  FcPatternGetBool(font, FC_OUTLINE, 0, &outlines);
  FcPatternGetBool(font, FC_COLOR, 0, &colored);
  return outlines == FcTrue && colored == FcFalse;
}

bool has_character(const FcPattern* font, char32_t code) {
  FcCharSet* characters = nullptr;
  return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
         FcCharSetHasChar(characters, code) == FcTrue;
}

template <auto Free>
struct Freeing {
  void operator()(auto* thing) const { Free(thing); }
};

}  // namespace

struct Fonts::Catalogue {
  FT_Face open(FT_Library library, const FcPattern* font);

  std::unique_ptr<FcConfig, Freeing<FcConfigDestroy>> config{FcInitLoadConfigAndFonts()};
  std::array<std::unique_ptr<FcFontSet, Freeing<FcFontSetDestroy>>, 2> ranked;  // regular and bold
  std::map<const FcPattern*, FT_Face> faces;
};

// Ranking the fonts is the slow part, so it is done here, before the first frame.
Fonts::Fonts() : catalogue_(std::make_unique<Catalogue>()) {
  for (std::size_t weight = 0; weight < wanted.size(); ++weight) {
    const std::unique_ptr<FcPattern, Freeing<FcPatternDestroy>> pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>(wanted[weight])));
    FcConfigSubstitute(catalogue_->config.get(), pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    catalogue_->ranked[weight].reset(
        FcFontSort(catalogue_->config.get(), pattern.get(), FcFalse, nullptr, &result));
  }
}

Fonts::~Fonts() = default;

FT_Face Fonts::Catalogue::open(FT_Library library, const FcPattern* font) {
  const auto [entry, is_new] = faces.try_emplace(font);
  FcChar8* file = nullptr;
  int index = 0;
  if (is_new && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch) {
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    FT_New_Face(library, reinterpret_cast<const char*>(file), index, &entry->second);
  }
  return entry->second;
}

FT_Face Fonts::face_for(char32_t code, bool bold) {
  const FcFontSet* fonts = catalogue_->ranked[bold].get();
  if (fonts == nullptr) return nullptr;
  for (const char32_t sought : {code, U' '}) {
    for (const FcPattern* font : std::span(fonts->fonts, fonts->nfont)) {
      if (!has_character(font, sought) || !has_outlines(font)) continue;
      if (FT_Face face = catalogue_->open(library_.get(), font)) return face;
    }
  }
  return nullptr;
}

}  // namespace fogline
