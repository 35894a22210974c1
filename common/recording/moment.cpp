#include "common/recording/moment.hpp"

#include <algorithm>
#include <tuple>

#include "common/base/text.hpp"

namespace fogline {

RecordedWeather RecordedWeather::of(const Conditions& conditions) {
  const std::vector<FogBank>& banks = conditions.field.banks;
  return {conditions.fog,
          {banks.begin() + std::ssize(conditions.fog.banks), banks.end()},
          conditions.sky,
          conditions.range_limit_m};
}

FogField RecordedWeather::field() const {
  FogField made(fog);
  made.banks.insert(made.banks.end(), clouds.begin(), clouds.end());
  return made;
}

const RecordedPilot* Moment::pilot(int number) const {
  return number >= 0 && number < std::ssize(pilots) && pilots[number].card ? &pilots[number] : nullptr;
}

int Moment::find_pilot(std::string_view name_or_number) const {
  const std::string wanted = lower_case(name_or_number);
  for (int number = 0; number < std::ssize(pilots); ++number) {
    const auto& card = pilots[number].card;
    if (card && (lower_case(card->row.name) == wanted || std::to_string(number) == wanted)) return number;
  }
  return nobody;
}

Scoreboard Moment::scoreboard(int own) const {
  std::vector<int> ranked;
  for (int number = 0; number < std::ssize(pilots); ++number) {
    if (pilots[number].card) ranked.push_back(number);
  }
  std::ranges::sort(ranked, {}, [&](int number) {
    const ScoreRow& row = pilots[number].card->row;
    return std::tuple(-row.score, row.deaths, number);
  });
  Scoreboard board = match->heading;
  for (const int number : ranked) {
    ScoreRow row = pilots[number].card->row;
    row.place = ++board.players;
    if (number == own) board.own = row;
    if (board.leaders.size() < max_score_rows) board.leaders.push_back(std::move(row));
  }
  return board;
}

}  // namespace fogline
