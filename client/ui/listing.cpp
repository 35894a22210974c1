#include "client/ui/listing.hpp"

#include <algorithm>

#include "common/base/syntax.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_listed = 64;

}  // namespace

std::vector<std::string> Listing::names() const {
  if (!ticket_ || !*ticket_ || !**ticket_) return {};
  const std::string& reply = ***ticket_;
  const auto statements = parse_statements(std::string_view(reply).substr(reply.rfind(':') + 1));
  if (!statements || statements->empty()) return {};
  std::vector<std::string> words = statements->front().words;
  words.resize(std::min(words.size(), most_listed));
  return words;
}

std::string with_word(const std::string& command, const std::string& word) {
  return command + " " + quoted(std::span(&word, 1));
}

}  // namespace fogline
