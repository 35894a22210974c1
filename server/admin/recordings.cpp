#include "server/admin/recordings.hpp"

#include "common/base/text.hpp"
#include "common/recording/folder.hpp"
#include "common/recording/recording.hpp"
#include "server/recorder/file_sinks.hpp"

namespace fogline {
namespace {

constexpr std::uintmax_t bytes_per_mb = 1'000'000;
constexpr std::size_t most_closing = 3;  // each may hold much memory, if the disk has stalled
// A new map and a new mode each begin a round, and only the last is played.
constexpr double shortest_round_s = 1;

std::optional<Mark> mark_of(const MatchEvent& event) {
  using enum MatchEvent::Type;
  switch (event.type) {
    case kill:
      return Mark{0, Mark::Type::kill, event.pilot, event.other, event.team};
    case deed:
      return Mark{0, Mark::Type::deed, event.pilot, event.text, event.team};
    case round_began:
      return Mark{0, Mark::Type::round_began};
    case round_ended:
      return Mark{0, Mark::Type::round_ended, event.pilot, event.text, event.team};
    default:
      return std::nullopt;
  }
}

std::function<std::optional<Answer>()> when_ready(Recorder::Report report, std::string prefix = {}) {
  return [report = std::move(report), prefix = std::move(prefix)]() -> std::optional<Answer> {
    if (!is_ready(report)) return std::nullopt;
    return report.get().map([&](const std::string& text) { return prefix + text; });
  };
}

}  // namespace

void Recordings::tell_recorders(const auto& news) {
  for (Recorder* recorder : {named_.get(), automatic_.get()}) {
    if (recorder != nullptr) recorder->add(news);
  }
}

Recordings::Recordings(Server& server, std::filesystem::path folder)
    : server_(server), folder_(std::move(folder)) {
  Console& console = server.console;
  console.add({"record", "[NAME]", "Record the whole match, to recordings/NAME.fogrec in the state folder.",
               Access::console, [this](Call& call) { return start(call); }});
  console.add({"record stop", "", "Finish that recording.", Access::console,
               [this](Call& call) { return stop(call); }});
  console.add({"recording", "", "Show what is being recorded.", Access::console,
               [this](Call& call) { return call.words.finish().map([&] { return state(); }); }});
  console.add(on_change(integer_setting("auto_record", "1 records each round to a file of its own.",
                                        Access::console, auto_record_, 0, 1),
                        [this] { failed_this_round_ = false; }));
  console.add(integer_setting("auto_record_mb",
                              "Megabytes that those files may take; the oldest are deleted.", Access::console,
                              budget_mb_, 5, 10'000'000));
  server.connections.overhear([this](const Notice& notice) { tell_recorders(notice); });
  server.game.listen([this](const MatchEvent& event) {
    round_began_ |= event.type == MatchEvent::Type::round_began;
    if (const auto mark = mark_of(event)) tell_recorders(*mark);
  });
}

Answer Recordings::start(Call& call) {
  std::optional<std::filesystem::path> path;
  if (call.words.left() > 0) {
    const auto named = recording_named(folder_, joined(call.words.rest()));
    if (!named) return failure(named);
    path = *named;
  }
  if (named_ && !named_->is_running()) close(named_);
  if (named_ || awaiting_open_) return fail("the match is being recorded already; 'record stop' ends that");
  if (closing_.size() >= most_closing) return fail("the disk is still busy with earlier recordings");
  if (!open_) {
    // A config runs at every start, and must not fail because it has run before.
    awaiting_open_ = named_file(folder_, path, IfTaken::add_number);
    return {};
  }
  named_ = std::make_unique<Recorder>(server_, date_now(), named_file(folder_, path, IfTaken::refuse));
  call.pending = when_ready(named_->opened(), "recording to ");
  return {};
}

Answer Recordings::stop(Call& call) {
  if (const auto done = call.words.finish(); !done) return failure(done);
  if (std::exchange(awaiting_open_, nullptr)) return {};
  if (!named_)
    return fail("{}", automatic_ ? "only auto_record is recording; 'set auto_record 0' ends that"
                                 : "nothing is being recorded");
  named_->after_tick();  // so that even the shortest holds a moment
  call.pending = when_ready(named_->outcome());
  close(named_);
  return {};
}

std::string Recordings::state() const {
  std::vector<std::string> lines;
  for (const Recorder* recorder : {named_.get(), automatic_.get()}) {
    if (recorder == nullptr || !is_ready(recorder->opened()) || !recorder->opened().get()) continue;
    lines.push_back(fmt::format("recording to {}: {} long, {} kB so far", *recorder->opened().get(),
                                clock_text(recorder->seconds()), recorder->bytes_written() / 1000));
  }
  return lines.empty() ? "nothing is being recorded" : joined(lines, "\n");
}

Result<> Recordings::open() {
  open_ = true;
  if (!awaiting_open_) return {};
  named_ = std::make_unique<Recorder>(server_, date_now(), std::move(awaiting_open_));
  const Result<std::string>& name = named_->opened().get();
  server_.connections.transport().log(name ? "recording to " + *name : "not recording: " + name.error());
  return {};
}

void Recordings::after_tick(double /*cost_s*/) {
  follow_rounds();
  for (std::unique_ptr<Recorder>* recorder : {&named_, &automatic_}) {
    if (!*recorder) continue;
    (*recorder)->after_tick();
    if ((*recorder)->is_running()) continue;
    failed_this_round_ |= recorder == &automatic_;
    close(*recorder);
  }
  server_.game.scores().heading.recorded = named_ != nullptr;
  report_closed();
}

// An empty server is not worth a file. A round that never ends is cut, so that its oldest part can go.
void Recordings::follow_rounds() {
  const std::uintmax_t budget_bytes = budget_mb_ * bytes_per_mb;
  const bool wanted = auto_record_ != 0 && !server_.world.pilots().empty();
  const bool new_round = std::exchange(round_began_, false);
  failed_this_round_ &= !new_round;
  if (automatic_ && (!wanted || (new_round && automatic_->seconds() >= shortest_round_s) ||
                     automatic_->bytes_written() > budget_bytes / 2))
    close(automatic_);
  if (automatic_ || !wanted || failed_this_round_ || closing_.size() >= most_closing) return;
  automatic_ =
      std::make_unique<Recorder>(server_, date_now(), automatic_file(folder_, budget_bytes, last_automatic_));
  last_automatic_ = automatic_->outcome();
}

void Recordings::close(std::unique_ptr<Recorder>& recorder) {
  recorder->stop();
  closing_.push_back({std::move(recorder), &recorder == &named_});
}

// Operators are told too, since in a solo game nobody reads the log.
void Recordings::report_closed() {
  std::erase_if(closing_, [&](const Closing& closing) {
    if (!is_ready(closing.recorder->outcome())) return false;
    if (closing.named && !closing.recorder->opened().get()) return true;  // `record` has answered with that
    const Result<std::string>& outcome = closing.recorder->outcome().get();
    server_.connections.transport().log(outcome ? *outcome : outcome.error());
    for (const Client* client : server_.connections.players()) {
      if (!outcome && client->player->is_operator())
        server_.connections.send(*client, Notice{.text = printable(outcome.error(), max_text_bytes)});
    }
    return true;
  });
}

}  // namespace fogline
