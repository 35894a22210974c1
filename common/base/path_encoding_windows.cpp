// Fogline's text is UTF-8, and so is what path::string() returns. But the libstdc++ of GCC 12.2 makes a path
// from a string by way of the C locale, which garbles all but ASCII, and the C runtime has no UTF-8 locale to
// choose. So the linker sends that one conversion here (see CMakeLists.txt), and no caller has to remember
// anything.
#include <algorithm>
#include <locale>

#include "common/base/win32.hpp"

// It stands in for std::codecvt<wchar_t, char, std::mbstate_t>::do_in. A path is always converted whole.
extern "C" std::codecvt_base::result fogline_widen(const void* /*facet*/, std::mbstate_t& /*state*/,
                                                   const char* from, const char* from_end,
                                                   const char*& from_next, wchar_t* to, const wchar_t* to_end,
                                                   wchar_t*& to_next) {
  const std::wstring text = fogline::win32::wide({from, from_end});
  const bool fits = std::ssize(text) <= to_end - to;
  from_next = fits ? from_end : from;
  to_next = fits ? std::ranges::copy(text, to).out : to;
  return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}
