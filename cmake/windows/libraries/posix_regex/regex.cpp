#include "regex.h"

#include <regex>

int regcomp(regex_t* regex, const char* pattern, int /*flags*/) {
  // \s is an extension of glibc's.
  regex->compiled = std::make_shared<std::regex>(
      std::regex_replace(pattern, std::regex(R"(\\s)"), "[[:space:]]"), std::regex::extended);
  return 0;
}

int regexec(const regex_t* regex, const char* text, int /*matches*/, regmatch_t* /*places*/, int /*flags*/) {
  return std::regex_search(text, *static_cast<const std::regex*>(regex->compiled.get())) ? 0 : 1;
}
