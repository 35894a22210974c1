#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr int roomy_pipe_bytes = 1 << 20;

void drain(int descriptor, std::string& text) {
  std::array<char, 65'536> block;
  for (ssize_t size = 0; (size = read(descriptor, block.data(), block.size())) > 0;)
    text.append(block.data(), size);
}

std::array<int, 2> make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  return ends;
}

// `env` sets the environment, since between fork and exec a threaded process may do next to nothing.
std::vector<std::string> command_line(const Launch& launch) {
  std::vector<std::string> words{"/usr/bin/env"};
  for (const auto& [name, value] : launch.environment) {
    words.insert(value.empty() ? words.begin() + 1 : words.end(),
                 value.empty() ? "--unset=" + name : fmt::format("{}={}", name, value));
  }
  words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
  return words;
}

std::vector<std::string> server_arguments(const std::string& program, const std::string& commands,
                                          std::vector<std::string> flags) {
  flags.insert(flags.begin(), {program, "--bind", "127.0.0.1", "--port", "0", "--exec", commands});
  return flags;
}

}  // namespace

std::string built(const std::string& program) {
  return FOGLINE_BUILD_DIR "/bin/" + program;
}

Process::Process(Launch launch) {
  std::signal(SIGPIPE, SIG_IGN);
  launch.environment.insert({{"XDG_CONFIG_HOME", home_.path()}, {"XDG_STATE_HOME", home_.path()}});
  std::vector<std::string> words = command_line(launch);
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

  std::array<int, 3> theirs{};
  std::string terminal;
  if (launch.terminal) {
    in_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    unlockpt(in_);
    const winsize size{.ws_row = 24, .ws_col = 200};
    ioctl(in_, TIOCSWINSZ, &size);
    terminal = ptsname(in_);
    out_ = fcntl(in_, F_DUPFD_CLOEXEC, 0);
  } else {
    const std::array pipes{make_pipe(), make_pipe(), make_pipe()};
    theirs = {pipes[0][0], pipes[1][1], pipes[2][1]};
    in_ = pipes[0][1];
    out_ = pipes[1][0];
    err_ = pipes[2][0];
    fcntl(out_, F_SETPIPE_SZ, roomy_pipe_bytes);
  }
  pid_ = fork();
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    if (launch.terminal && setsid() > 0) theirs.fill(open(terminal.c_str(), O_RDWR));
    for (int stream = 0; stream < 3; ++stream) dup2(theirs[stream], stream);
    execv(argv[0], argv.data());
    _exit(127);
  }
  for (const int descriptor : theirs) {
    if (!launch.terminal) close(descriptor);
  }
  for (const int descriptor : {out_, err_}) fcntl(descriptor, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  signal(SIGTERM);
  signal(SIGCONT);
  if (wait(3) < 0) signal(SIGKILL);
  wait();
  for (const int descriptor : {in_, out_, err_}) close(descriptor);
}

void Process::type(std::string_view text) const {
  for (ssize_t size = 0; !text.empty() && (size = write(in_, text.data(), text.size())) > 0;)
    text.remove_prefix(size);
}

std::string Process::ask(const std::string& commands) {
  const std::size_t start = out().size();
  const std::string mark = fmt::format("answered-{}\n", ++questions_);
  type(commands + "\necho " + mark);
  if (!prints(mark)) throw std::runtime_error(fmt::format("no answer to '{}'\n{}", commands, err_text_));
  return std::string(trimmed(out_text_.substr(start, out_text_.find(mark) - start)));
}

void Process::signal(int number) const {
  if (!status_) kill(pid_, number);
}

void Process::close_output() {
  for (int* descriptor : {&out_, &err_}) close(std::exchange(*descriptor, -1));
}

void Process::pump() {
  if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  drain(out_, out_text_);
  drain(err_, err_text_);
}

const std::string& Process::out() {
  pump();
  return out_text_;
}

const std::string& Process::err() {
  pump();
  return err_text_;
}

bool Process::prints(std::string_view text) {
  eventually([&] { return out().find(text) != std::string::npos || status_; });
  return out_text_.find(text) != std::string::npos;
}

bool Process::logs(std::string_view text) {
  eventually([&] { return err().find(text) != std::string::npos || status_; });
  return err_text_.find(text) != std::string::npos;
}

std::string Process::last_line() {
  const std::size_t end = out().rfind('\n');
  if (end == std::string::npos || end == 0) return {};
  const std::size_t start = out_text_.rfind('\n', end - 1) + 1;
  return out_text_.substr(start, end - start);
}

int Process::wait(double limit_s) {
  eventually([&] { return pump(), status_.has_value(); }, limit_s);
  return status_.value_or(-1);
}

long Process::memory_kb() const {
  long pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid_)) >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE) / 1024;
}

ServerProcess::ServerProcess(const std::string& commands, std::map<std::string, std::string> environment,
                             const std::string& program, const std::vector<std::string>& flags)
    : ServerProcess(Launch{server_arguments(program, commands, flags), std::move(environment)}) {}

ServerProcess::ServerProcess(Launch launch) : Process(std::move(launch)) {
  constexpr std::string_view hint = "fogline --connect 127.0.0.1:";
  if (!logs(hint)) throw std::runtime_error("the server did not start\n" + err());
  endpoint.port = static_cast<std::uint16_t>(std::stoi(err().substr(err().find(hint) + hint.size())));
}

Launch ServerProcess::probe(const std::string& name) const {
  return {{built("fogline-probe"), "watch", "--connect", address(), "--name", name}};
}

std::string shell(const std::string& command) {
  Process process({{"sh", "-ec", command}});
  if (process.wait(250) != 0)
    throw std::runtime_error(fmt::format("{}\n{}{}", command, process.out(), process.err()));
  return process.out();
}

}  // namespace fogline
