// Threads that share out the steps of one loop. None is started until a loop asks for it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace fogline {

class WorkerPool {
 public:
  // `worker` is under the number of threads, and no two steps that run at once have the same.
  using Steps = std::function<void(std::size_t first, std::size_t end, int worker)>;

  // How many threads the next loops use, counting the caller's.
  void set_threads(int threads) { threads_ = threads; }
  int threads() const { return threads_; }

  // Calls `steps` for runs that together cover 0 to `count`, and returns when all are done. If one throws, so
  // does this.
  void run(std::size_t count, const Steps& steps);
  // How long all loops have taken so far, by the clock.
  double busy_s() const { return busy_s_; }

 private:
  void share_out(std::size_t count, const Steps& steps);
  void serve(const std::stop_token& stop, int worker);
  void take_steps(int worker);

  int threads_ = 1;
  double busy_s_ = 0;
  std::mutex mutex_;
  std::condition_variable_any begun_;
  std::condition_variable ended_;
  const Steps* steps_ = nullptr;  // while there may be steps left to take
  std::size_t count_ = 0;
  int invited_ = 0;  // the workers under this number may take part
  int working_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;  // last, so that they stop first
};

}  // namespace fogline
