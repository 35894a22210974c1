// Finds fonts by the names of their files: those that come with the game, and then Windows' own for other
// scripts.
#include <array>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "client/canvas/fonts.hpp"
#include "common/base/platform.hpp"

namespace fogline {
namespace {

using Weights = std::array<const char*, 2>;  // regular and bold

constexpr std::array<Weights, 2> own_fonts{
    {{"Play-Regular.ttf", "Play-Bold.ttf"}, {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf"}}};

constexpr std::array<Weights, 11> system_fonts{{
    {"segoeui.ttf", "segoeuib.ttf"},
    {"msyh.ttc", "msyhbd.ttc"},        // Chinese
    {"YuGothM.ttc", "YuGothB.ttc"},    // Japanese
    {"malgun.ttf", "malgunbd.ttf"},    // Korean
    {"Nirmala.ttf", "NirmalaB.ttf"},   // India's scripts, on Windows 10
    {"Nirmala.ttc", "Nirmala.ttc"},    // and on Windows 11
    {"LeelawUI.ttf", "LeelaUIb.ttf"},  // Thai, Lao and Khmer
    {"mmrtext.ttf", "mmrtextb.ttf"},   // Burmese
    {"ebrima.ttf", "ebrimabd.ttf"},    // Africa's scripts
    {"gadugi.ttf", "gadugib.ttf"},     // America's
    {"seguisym.ttf", "seguisym.ttf"},
}};

}  // namespace

struct Fonts::Catalogue {
  std::array<std::vector<std::string>, 2> files;  // regular and bold, best first
  std::map<std::string, FT_Face> faces;           // null for a file that is missing
};

Fonts::Fonts() : catalogue_(std::make_unique<Catalogue>()) {
  const auto add = [this](const std::filesystem::path& folder, const auto& fonts) {
    for (const Weights& font : fonts) {
      for (const bool bold : {false, true}) catalogue_->files[bold].push_back((folder / font[bold]).string());
    }
  };
  add(platform::installation_folder() / "share/fonts", own_fonts);
  if (const char* windows = std::getenv("WINDIR"))
    add(std::filesystem::path(windows) / "Fonts", system_fonts);
}

Fonts::~Fonts() = default;

FT_Face Fonts::face_for(char32_t code, bool bold) {
  for (const char32_t sought : {code, U' '}) {
    for (const std::string& file : catalogue_->files[bold]) {
      const auto [entry, is_new] = catalogue_->faces.try_emplace(file);
      if (is_new) FT_New_Face(library_.get(), file.c_str(), 0, &entry->second);
      if (entry->second != nullptr && FT_Get_Char_Index(entry->second, sought) != 0) return entry->second;
    }
  }
  return nullptr;
}

}  // namespace fogline
