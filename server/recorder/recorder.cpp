#include "server/recorder/recorder.hpp"

#include <algorithm>
#include <chrono>

#include "common/recording/recording.hpp"
#include "common/recording/recording_writer.hpp"

namespace fogline {
namespace {

// Waking the thread would cost the tick more than a copy does. So it looks for work by itself, unless much
// waits.
constexpr std::chrono::milliseconds look_every(250);
constexpr std::size_t pressing_bytes = 4 << 20;

}  // namespace

Recorder::Recorder(Server& server, Date date, std::unique_ptr<RecordingSink> sink)
    : server_(server), copier_(server), stride_(recording_stride(server.settings.tick_rate)) {
  RecordingHeading heading{.date = date,
                           .hostname = server.settings.hostname,
                           .mode = server.game.mode(),
                           .map = server.map_name(),
                           .tick_rate = server.settings.tick_rate};
  thread_ = std::jthread([this, heading = std::move(heading), sink = std::move(sink)]() mutable {
    Result<std::string> outcome = work(heading, *sink);
    sink.reset();  // closing a file can wait for the disk too
    failed_ = !outcome;
    ending_.set_value(std::move(outcome));
  });
}

Recorder::~Recorder() {
  stop();
}

void Recorder::after_tick() {
  if (!is_running()) return;
  const Tick tick = server_.world.tick();
  const bool paused = std::exchange(last_tick_, tick) == tick;
  // A pause may last for hours, and what came before it should not be lost to a crash.
  if (!std::exchange(flushed_, paused) && paused) give(Order::flush);
  if (paused || tick < next_tick_) return;
  next_tick_ = tick + stride_;
  if (server_.world.entities().bodies().size() > max_recorded_entities ||
      waiting_bytes_ > most_waiting_bytes) {
    give(Order::give_up);
    return;
  }

  ++moments_;
  TickCopy copy = copier_.copy();
  copy.notices = std::exchange(notices_, {});
  copy.marks = std::exchange(marks_, {});
  const std::scoped_lock lock(mutex_);
  waiting_bytes_ += copy.bytes();
  queue_.push_back(std::move(copy));
  if (waiting_bytes_ >= pressing_bytes) wake_.notify_one();
}

void Recorder::stop() {
  if (!stopped_) give(Order::finish);
}

void Recorder::give(Order order) {
  stopped_ = order >= Order::finish;
  const std::scoped_lock lock(mutex_);
  order_ = std::max(order_, order);
  wake_.notify_one();
}

Result<std::string> Recorder::work(RecordingHeading heading, RecordingSink& sink) {
  Result<std::string> name = sink.open(heading);
  opening_.set_value(name);
  if (!name) return name;
  {
    std::unique_lock lock(mutex_);
    while (queue_.empty() && order_ < Order::finish) wake_.wait_for(lock, look_every);
    heading.first_tick = queue_.empty() ? 0 : queue_.front().tick;
  }
  RecordingWriter writer(std::move(heading));
  if (const Result<> written = write_all(writer, sink); !written)
    return fail("the recording {} has stopped: {}", *name, written.error());
  return fmt::format("wrote {}: {} long, {} kB", *name, clock_text(writer.seconds()),
                     (bytes_written_ + 999) / 1000);
}

Result<> Recorder::write_all(RecordingWriter& writer, RecordingSink& sink) {
  const auto write = [&] {
    const std::string bytes = writer.take_bytes();
    return bytes.empty() ? Result<>() : sink.write(bytes).map([&] { bytes_written_ += bytes.size(); });
  };
  Moment moment;
  for (std::vector<TickCopy> copies;; copies.clear()) {
    std::unique_lock lock(mutex_);
    wake_.wait_for(lock, look_every,
                   [&] { return order_ != Order::carry_on || waiting_bytes_ >= pressing_bytes; });
    copies.swap(queue_);
    const Order order = std::exchange(order_, Order::carry_on);
    lock.unlock();

    for (TickCopy& waiting : copies) {
      TickCopy copy = std::move(waiting);  // so that each is freed as it is done
      const std::size_t bytes = copy.bytes();
      copy.apply_to(moment);
      writer.add(moment, copy.marks);
      if (auto written = write(); !written) return written;
      waiting_bytes_ -= bytes;
    }
    if (order == Order::flush) writer.flush();
    if (order >= Order::finish) writer.finish();
    if (auto written = write(); !written || order == Order::finish) return written;
    if (order == Order::give_up) return fail("the match grew faster than the disk could take it");
  }
}

}  // namespace fogline
