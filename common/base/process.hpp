// What every Fogline program does as a process: signals, standard streams and its exit.
#pragma once

#include <functional>

#include "common/base/result.hpp"

namespace fogline {

// Runs a program's body and returns its exit status: 1 if it refuses, and 70 if it throws. Either becomes one
// `error:` line on standard error.
int run_program(const std::function<Result<>()>& body);

// Whether SIGINT, SIGTERM or SIGHUP has asked the program to end, or on Windows Ctrl-C or a closing console.
bool stop_signalled();

// From now on SIGHUP asks for a reload, except on a terminal, where it means that the person has gone.
void reload_on_hangup();
// Whether SIGHUP has asked for one since the last call.
bool take_reload_signal();

// Asks for one heap for all threads, in huge pages, which saves address translations when a tick walks all of
// it.
void prefer_huge_pages();
// The same for one large table that has not been written yet.
void prefer_huge_pages(void* start, std::size_t bytes);
// Hands back to the system what has been freed in the heap.
void release_freed_memory();

// Lets the process open as many sockets as the system allows it.
void raise_file_limit();

}  // namespace fogline
