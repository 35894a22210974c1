// Keeps a file from the machine's other users.
#pragma once

#include <filesystem>

#include "common/base/result.hpp"

namespace fogline {

// Takes away all rights to the file but its owner's, and says whether there were any.
Result<bool> make_private(const std::filesystem::path& path);

}  // namespace fogline
