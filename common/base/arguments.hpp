// Reads a command's words as numbers, colours and choices. The first error sticks, so a handler reads all
// that it needs and checks once.
#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <span>
#include <string>
#include <string_view>

#include "common/base/result.hpp"
#include "common/base/statement.hpp"

namespace fogline {

class Arguments {
 public:
  explicit Arguments(Words words) : words_(words) {}

  // `what` names the value in an error. After an error these return a harmless value.
  std::string word(std::string_view what);
  float number(std::string_view what, float least, float most);
  std::int64_t integer(std::string_view what, std::int64_t least, std::int64_t most);
  std::size_t choice(std::string_view what, std::span<const std::string_view> options);
  glm::vec4 color();  // three or four numbers, #rrggbb or #rrggbbaa

  // Takes the next word if it is `keyword`, in any letter case.
  bool take(std::string_view keyword);
  Words rest() { return std::exchange(words_, {}); }
  std::size_t left() const { return words_.size(); }

  void refuse(std::string message);
  // The first error, or that words are left over.
  Result<> finish();

 private:
  Words words_;
  std::string error_;
};

// Seven significant digits: all that a float holds, without the noise of its last bit.
std::string number_text(float value);

}  // namespace fogline
