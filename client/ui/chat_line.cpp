#include "client/ui/chat_line.hpp"

#include "client/ui/listing.hpp"
#include "client/ui/theme.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_chat_bytes = 200;

}  // namespace

bool ChatLine::handle(const SDL_Event& event, const RunCommand& run) {
  if (field_.handle(event, text_, most_chat_bytes) || event.type != SDL_KEYDOWN) return true;
  if (event.key.keysym.sym != SDLK_RETURN && event.key.keysym.sym != SDLK_KP_ENTER) return true;
  const std::string_view text = trimmed(text_);
  const std::string first = lower_case(text.substr(0, text.find(' ')));
  // A login that was typed in the wrong place is still a login, and not something to tell everyone.
  if (first == "login" || first == "/login") {
    run(with_word("login", std::string(trimmed(text.substr(first.size())))));
  } else if (!text.empty()) {
    run(with_word(to_team_ ? "say_team" : "say", std::string(text)));
  }
  return false;
}

void ChatLine::draw(Canvas& canvas, Rect area) const {
  draw_plate(canvas, area, faded(ink::night, 0.96f));
  area = area.inset({0.6f * canvas.em(), 0});
  const Rect label = canvas.text(area, anchor::left, to_team_ ? ink::good : ink::accent,
                                 to_team_ ? "TEAM" : "ALL", type::caption);
  area.cut_left(label.width() + 0.7f * canvas.em());
  field_.draw(canvas, area, text_, to_team_ ? "Say something to your side" : "Say something to everyone");
}

}  // namespace fogline
