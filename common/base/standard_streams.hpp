// The process's standard streams, as UTF-8 and without the C library's buffers. Reading and writing can
// block.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fogline {

enum class Stream : std::uint8_t { input, output, error };

bool is_terminal(Stream stream);

// Returns false if nobody is listening. Text that meets a full disk is lost, and later text is tried afresh.
bool write_all(Stream stream, std::string_view text);

// Waits for some input. It is empty at the end.
std::string read_input();

}  // namespace fogline
