// libFuzzer's entry points. FOGLINE_FUZZ names the target, and its seeds are written to the corpus folder,
// which is the last argument.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "common/base/files.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

const fogline::FuzzTarget& chosen() {
  const char* name = std::getenv("FOGLINE_FUZZ");
  const std::span targets = fogline::fuzz_targets();
  const auto found =
      std::ranges::find(targets, std::string_view(name != nullptr ? name : ""), &fogline::FuzzTarget::name);
  if (found == targets.end()) throw std::invalid_argument("FOGLINE_FUZZ names no target");
  return *found;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::filesystem::path corpus = (*argv)[*argc - 1];
  if (!std::filesystem::is_directory(corpus)) return 0;
  int number = 0;
  for (const std::string& seed : chosen().seeds()) {
    const auto written = fogline::replace_file(corpus / fmt::format("seed{}", ++number), seed);
    if (!written) throw std::runtime_error(written.error());
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const fogline::FuzzTarget& target = chosen();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
