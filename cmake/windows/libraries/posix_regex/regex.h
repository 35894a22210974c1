// As much of POSIX's <regex.h> as GoogleTest uses. Windows has none, and the expressions that GoogleTest
// falls back on there have no brackets, counts or alternatives.
#pragma once

#include <memory>

struct regex_t {
  std::shared_ptr<const void> compiled;
};
struct regmatch_t {};
inline constexpr int REG_EXTENDED = 1;

int regcomp(regex_t* regex, const char* pattern, int flags);
int regexec(const regex_t* regex, const char* text, int matches, regmatch_t* places, int flags);
inline void regfree(regex_t* /*regex*/) {}
