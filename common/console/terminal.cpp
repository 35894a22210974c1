#include "common/console/terminal.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>

#include "common/base/prompt/line_editor.hpp"
#include "common/base/standard_streams.hpp"
#include "common/base/statement.hpp"
#include "common/base/text.hpp"
#include "common/console/console.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_queued_bytes = 16 << 20;
constexpr std::size_t most_queued_lines = 4096;
constexpr std::chrono::milliseconds last_wait(500);

class FunctionSink : public spdlog::sinks::base_sink<std::mutex> {
 public:
  explicit FunctionSink(std::function<void(std::string_view)> write) : write_(std::move(write)) {}

 protected:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t text;
    formatter_->format(message, text);
    write_(trimmed({text.data(), text.size()}));
  }
  void flush_() override {}

 private:
  std::function<void(std::string_view)> write_;
};

}  // namespace

struct Terminal::Streams {
  struct Output {
    Stream stream;
    std::string queued{};
    bool writing = false;
    std::atomic<bool> closed = false;
  };

  std::mutex mutex;
  std::condition_variable changed;
  Output out{Stream::output};
  Output err{Stream::error};
  std::deque<std::string> lines;
  std::shared_ptr<LineEditor> editor;
  std::optional<std::string> to_complete;
  std::vector<std::string> completions;
  bool ended = false;

  // Completing reads the match, so the editor's thread waits for the owner's to do it.
  LineEditor::Completion ask_for_completions(std::string_view line) {
    std::unique_lock lock(mutex);
    completions.clear();
    to_complete = line;
    changed.wait_for(lock, std::chrono::milliseconds(250), [&] { return !to_complete; });
    return {completion_suffix(line, completions), completions};
  }

  void queue(Output& output, std::string_view text) {
    const std::scoped_lock lock(mutex);
    if (output.queued.size() < most_queued_bytes) output.queued.append(text).append("\n");
    changed.notify_all();
  }

  void write_forever(Output& output) {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return ended || !output.queued.empty(); });
      if (output.queued.empty()) return;
      const std::string text = std::exchange(output.queued, {});
      const std::shared_ptr<LineEditor> prompt = is_terminal(output.stream) ? editor : nullptr;
      output.writing = true;
      lock.unlock();
      const auto write = [&] { output.closed = !write_all(output.stream, text); };
      prompt ? prompt->above_prompt(write) : write();
      lock.lock();
      output.writing = false;
      changed.notify_all();
    }
  }

  // Waits while the queue is full, which in turn makes the writer of a long script wait.
  bool add_line(std::string line) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return ended || lines.size() < most_queued_lines; });
    lines.push_back(std::move(line));
    return !ended;
  }

  void read_plainly() {
    std::string line;
    for (std::string block; !(block = read_input()).empty();) {
      for (const char c : block) {
        if (c == '\n' && !add_line(std::exchange(line, {}))) return;
        if (c != '\n' && line.size() <= max_line_bytes) line += c;  // one byte over, for the parser to refuse
      }
    }
    if (!line.empty()) add_line(line);
  }

  void read_keys(LineEditor& prompt) {
    while (prompt.wait_for_key()) {
      std::optional<std::string> line = prompt.read_key();
      if (line && !add_line(std::move(*line))) return;
      const std::scoped_lock lock(mutex);
      if (!editor) return;
    }
  }
};

Terminal::Terminal() : streams_(std::make_shared<Streams>()) {
  for (Streams::Output* output : {&streams_->out, &streams_->err}) {
    std::thread([streams = streams_, output] { streams->write_forever(*output); }).detach();
  }
  logger_ = std::make_shared<spdlog::logger>(
      "fogline", std::make_shared<FunctionSink>([this](std::string_view line) { print_error(line); }));
  logger_->set_pattern("[%Y-%m-%d %T] %v");
}

Terminal::~Terminal() {
  std::unique_lock lock(streams_->mutex);
  if (const std::shared_ptr<LineEditor> editor = std::exchange(streams_->editor, nullptr)) {
    lock.unlock();
    editor->close();
    lock.lock();
  }
  streams_->ended = true;
  streams_->changed.notify_all();
  const auto done = [](const Streams::Output& output) { return output.queued.empty() && !output.writing; };
  streams_->changed.wait_for(lock, last_wait, [&] { return done(streams_->out) && done(streams_->err); });
}

void Terminal::start_reading(Completer complete, const std::string& history_file) {
  const std::scoped_lock lock(streams_->mutex);
  complete_ = std::move(complete);
  if (complete_ && LineEditor::is_usable()) {
    streams_->editor = std::make_shared<LineEditor>(
        LineEditor::Hooks{std::bind_front(&Streams::ask_for_completions, streams_.get()), may_hold_secret},
        history_file);
  }
  std::thread([streams = streams_, editor = streams_->editor] {
    editor ? streams->read_keys(*editor) : streams->read_plainly();
  }).detach();
}

std::optional<std::string> Terminal::take_line() {
  const std::scoped_lock lock(streams_->mutex);
  if (streams_->to_complete) {
    streams_->completions = complete_(*std::exchange(streams_->to_complete, std::nullopt));
    streams_->changed.notify_all();
  }
  if (streams_->lines.empty()) return std::nullopt;
  std::string line = std::move(streams_->lines.front());
  streams_->lines.pop_front();
  if (streams_->lines.size() == most_queued_lines / 2) streams_->changed.notify_all();
  return line;
}

void Terminal::print(std::string_view text) {
  streams_->queue(streams_->out, text);
}

void Terminal::print_error(std::string_view text) {
  streams_->queue(streams_->err, text);
}

void Terminal::log(std::string_view message) {
  logger_->log(spdlog::level::info, spdlog::string_view_t(printable(message)));
}

bool Terminal::output_closed() const {
  return streams_->out.closed;
}

}  // namespace fogline
