#include "common/base/worker_pool.hpp"

#include <algorithm>
#include <utility>

#include "common/base/time.hpp"

namespace fogline {
namespace {

// Long enough that neighbouring steps share a cache, and short enough that the threads finish together.
std::size_t steps_in_a_run(std::size_t count, int threads) {
  constexpr std::size_t least_steps = 16;
  constexpr std::size_t runs_per_thread = 24;
  return std::max(least_steps, count / (runs_per_thread * threads));
}

}  // namespace

void WorkerPool::run(std::size_t count, const Steps& steps) {
  const double start_s = steady_seconds();
  if (threads_ > 1) {
    share_out(count, steps);
  } else {
    steps(0, count, 0);
  }
  busy_s_ += steady_seconds() - start_s;
}

// The caller waits only for helpers that have begun, so one that the system is slow to wake costs nothing.
void WorkerPool::share_out(std::size_t count, const Steps& steps) {
  while (std::ssize(helpers_) < threads_ - 1)
    helpers_.emplace_back([this, worker = static_cast<int>(helpers_.size()) +
                                          1](const std::stop_token& stop) { serve(stop, worker); });
  std::unique_lock lock(mutex_);
  steps_ = &steps;
  count_ = count;
  invited_ = threads_;
  next_ = 0;
  lock.unlock();
  begun_.notify_all();
  take_steps(0);

  lock.lock();
  ended_.wait(lock, [this] { return working_ == 0; });
  steps_ = nullptr;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void WorkerPool::serve(const std::stop_token& stop, int worker) {
  std::unique_lock lock(mutex_);
  while (begun_.wait(lock, stop, [&] { return steps_ != nullptr && worker < invited_ && next_ < count_; })) {
    ++working_;
    lock.unlock();
    take_steps(worker);
    lock.lock();
    if (--working_ == 0) ended_.notify_one();
  }
}

void WorkerPool::take_steps(int worker) {
  const std::size_t run_steps = steps_in_a_run(count_, invited_);
  try {
    for (std::size_t first = next_.fetch_add(run_steps); first < count_; first = next_.fetch_add(run_steps))
      (*steps_)(first, std::min(first + run_steps, count_), worker);
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    failure_ = std::current_exception();
  }
}

}  // namespace fogline
