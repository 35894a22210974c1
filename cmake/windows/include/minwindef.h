// Windows defines `near` and `far` as nothing, and a renderer needs both words. ENet, Asio and spdlog each
// bring in Windows' headers, so this stands in front of the one that does it.
#pragma once

#include_next <minwindef.h>

#undef near
#undef far
#undef NEAR
#undef FAR
#define NEAR
#define FAR
