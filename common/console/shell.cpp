#include "common/console/shell.hpp"

#include <utility>

#include "common/base/text.hpp"

namespace fogline {

Shell::Shell(Console& console, Caller caller, std::function<void(const Answer&)> answered)
    : console_(console), caller_(std::move(caller)), answered_(std::move(answered)) {}

void Shell::submit(std::string text, std::string origin) {
  queue_.push_back({std::move(text), std::move(origin)});
}

void Shell::run(std::size_t most) {
  for (std::size_t count = 0; !idle();) {
    if (pending_) {
      std::optional<Answer> answer = pending_();
      if (!answer) return;
      pending_ = nullptr;
      finish(std::move(*answer));
    } else if (scripts_.empty()) {
      start_next_text();
    } else if (scripts_.back().next == scripts_.back().statements.size()) {
      scripts_.pop_back();
    } else if (count++ < most) {
      run_next_statement();
    } else {
      return;
    }
  }
}

void Shell::run_lines(const NextLine& next_line, const std::function<bool()>& go_on) {
  for (run(0); !pending_ && go_on(); run(1)) {
    if (!idle()) continue;
    std::optional<std::string> line = next_line();
    if (!line) return;
    submit(std::move(*line));
  }
}

void Shell::start_next_text() {
  Text text = std::move(queue_.front());
  queue_.pop_front();
  // A player has no file to save again, so their text is cleaned, as their name is.
  auto statements = parse_statements(caller_.player ? printable_lines(text.text) : text.text, text.origin);
  if (!statements) {
    answered_(failure(statements));
    return;
  }
  scripts_.push_back({std::move(*statements), std::move(text.origin)});
}

void Shell::run_next_statement() {
  if (scripts_.size() == 1) statements_left_ = max_exec_statements;
  Script& script = scripts_.back();
  if (trace) trace(script.statements[script.next], script.origin);
  Call call{.words = Arguments({}), .caller = caller_, .script_origin = script.origin};
  Answer answer = console_.run(script.statements[script.next++].words, call);
  if (answer && call.pending) {
    pending_ = std::move(call.pending);
  } else if (!answer || !call.script) {
    finish(std::move(answer));
  } else if (scripts_.size() > max_exec_depth) {
    finish(fail("exec is nested over {} deep; does a file run itself?", max_exec_depth));
  } else if (call.script->size() > statements_left_) {
    finish(fail("exec has run over {} commands", max_exec_statements));
  } else {
    statements_left_ -= call.script->size();
    scripts_.push_back({std::move(*call.script), std::move(call.script_origin)});
  }
}

void Shell::finish(Answer answer) {
  if (!answer) {
    const Script& script = scripts_.back();
    answer = tl::unexpected(located(script.origin, script.statements[script.next - 1].line, answer.error()));
    while (!scripts_.empty() && !scripts_.back().origin.empty()) scripts_.pop_back();
  }
  answered_(answer);
}

std::string answer_text(const Answer& answer) {
  return answer ? printable_lines(*answer) : "error: " + printable(answer.error());
}

}  // namespace fogline
