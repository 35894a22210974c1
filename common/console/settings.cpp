#include <utility>

#include "common/base/text.hpp"
#include "common/console/console.hpp"

namespace fogline {
namespace {

// Stores what `read` returns, unless reading went wrong.
template <typename T, typename Read>
auto setter(T& value, Read read) {
  return [&value, read = std::move(read)](Arguments& words) {
    const auto parsed = read(words);
    return words.finish().map([&] { value = static_cast<T>(parsed); });
  };
}

}  // namespace

Setting number_setting(std::string name, std::string help, Access access, float& value, float least,
                       float most) {
  auto set = setter(value, [=](Arguments& words) { return words.number(name, least, most); });
  help += fmt::format(" {} to {}.", least, most);
  return {std::move(name), std::move(help), access, [&value] { return number_text(value); }, std::move(set)};
}

Setting integer_setting(std::string name, std::string help, Access access, int& value, int least, int most) {
  auto set = setter(value, [=](Arguments& words) { return words.integer(name, least, most); });
  help += fmt::format(" {} to {}.", least, most);
  return {std::move(name), std::move(help), access, [&value] { return std::to_string(value); },
          std::move(set)};
}

Setting text_setting(std::string name, std::string help, Access access, std::string& value,
                     std::size_t max_bytes) {
  auto set = setter(value, [=](Arguments& words) {
    std::string text = printable(joined(words.rest()));
    if (text.size() > max_bytes)
      words.refuse(fmt::format("{} may be at most {} bytes long", name, max_bytes));
    return text;
  });
  return {std::move(name), std::move(help), access, [&value] { return value; }, std::move(set)};
}

Setting choice_setting(std::string name, std::string help, Access access, int& value,
                       std::vector<std::string_view> options) {
  auto set = setter(value, [=](Arguments& words) { return words.choice(name, options); });
  help += fmt::format(" One of: {}.", joined(std::vector<std::string>(options.begin(), options.end()), ", "));
  return {std::move(name), std::move(help), access,
          [&value, options = std::move(options)] { return std::string(options[value]); }, std::move(set)};
}

Setting on_change(Setting setting, std::function<void()> changed) {
  setting.set = [set = std::move(setting.set), changed = std::move(changed)](Arguments& words) {
    return set(words).map(changed);
  };
  return setting;
}

}  // namespace fogline
