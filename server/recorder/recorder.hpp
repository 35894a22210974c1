// Makes one recording. The tick only copies; a thread of the recorder's own codes, compresses and writes.
#pragma once

#include <atomic>
#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "server/recorder/tick_copy.hpp"

namespace fogline {

class RecordingWriter;

// Where the bytes go. It is used only on the recorder's thread, and may take as long as it likes.
class RecordingSink {
 public:
  virtual ~RecordingSink() = default;

  // Returns what to call the recording. It may add to the heading.
  virtual Result<std::string> open(RecordingHeading& heading) = 0;
  virtual Result<> write(std::string_view bytes) = 0;
};

class Recorder {
 public:
  // Past this much waiting for the disk, the recording stops.
  static constexpr std::size_t most_waiting_bytes = 64 << 20;
  using Report = std::shared_future<Result<std::string>>;

  // The first moment is that of the next `after_tick`.
  Recorder(Server& server, Date date, std::unique_ptr<RecordingSink> sink);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();  // stops, and waits for the disk

  // None of these waits. Call `after_tick` while the match is paused too.
  void add(const Notice& notice) { notices_.push_back(notice); }
  void add(const Mark& mark) { marks_.push_back(mark); }
  void after_tick();
  void stop();

  bool is_running() const { return !stopped_ && !failed_; }
  double seconds() const { return static_cast<double>(moments_ * stride_) / server_.settings.tick_rate; }
  std::size_t bytes_written() const { return bytes_written_; }
  const Report& opened() const { return opened_; }  // the sink's name
  // A sentence. Once it is ready, destroying does not wait.
  const Report& outcome() const { return outcome_; }

 private:
  // What the thread is to do once it has caught up, from the least to the most final.
  enum class Order : std::uint8_t { carry_on, flush, finish, give_up };

  void give(Order order);
  Result<std::string> work(RecordingHeading heading, RecordingSink& sink);
  Result<> write_all(RecordingWriter& writer, RecordingSink& sink);

  Server& server_;
  TickCopier copier_;
  int stride_;
  Tick last_tick_ = -1;
  Tick next_tick_ = 0;
  Tick moments_ = 0;
  bool stopped_ = false;
  bool flushed_ = false;
  std::vector<Notice> notices_;
  std::vector<Mark> marks_;

  std::mutex mutex_;  // over the next two, and never held while writing
  std::vector<TickCopy> queue_;
  Order order_ = Order::carry_on;
  std::condition_variable wake_;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<std::size_t> bytes_written_ = 0;
  std::atomic<bool> failed_ = false;
  std::promise<Result<std::string>> opening_;
  Report opened_ = opening_.get_future();
  std::promise<Result<std::string>> ending_;
  Report outcome_ = ending_.get_future();
  std::jthread thread_;
};

}  // namespace fogline
