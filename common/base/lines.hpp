// Text as editors save it. Every kind of file is cut into lines, and has its encoding checked, here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"

namespace fogline {

// Lines end in LF, CRLF or CR. Each keeps its end, so that a file can be written back as it was.
std::vector<std::string_view> split_lines(std::string_view text);

// A line without its end, and without a byte-order mark.
std::string_view line_content(std::string_view line);

// Makes text ready for another line to be added.
void end_last_line(std::string& text);

Result<> check_utf8(std::string_view line);

}  // namespace fogline
