#include "common/base/process.hpp"

#include <cstdlib>
#include <exception>

#include "common/base/platform.hpp"
#include "common/base/text.hpp"

namespace fogline {

int run_program(const std::function<Result<>()>& body) {
  platform::prepare_process();
  constexpr int internal_error_status = 70;
  Result<> result;
  int status = EXIT_FAILURE;
  try {
    result = body();
  } catch (const std::exception& error) {
    result = fail("{}", error.what());
    status = internal_error_status;
  }
  if (result) return 0;
  platform::show_last_words("error: " + printable(result.error()));
  return status;
}

}  // namespace fogline
