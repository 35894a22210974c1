// The manual's examples, so that tests run what users read.
#pragma once

#include <string>

#include "common/base/text.hpp"

namespace fogline {

inline std::string page_text(const std::string& page) {
  return read_text_file(FOGLINE_SOURCE_DIR "/" + page).value();
}

// The page's first block of code in this language, or a later one.
inline std::string code_in(const std::string& page, const std::string& language, int skipped = 0) {
  const std::string text = page_text(page);
  std::size_t start = 0;
  for (int block = 0; block <= skipped; ++block)
    start = text.find("```" + language + "\n", start) + language.size() + 4;
  return text.substr(start, text.find("```", start) - start);
}

}  // namespace fogline
