// What Fogline needs from the system beneath its files and its process. Files named *_linux.cpp and
// *_windows.cpp provide it, and a build takes one of each pair.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace fogline::platform {

// The folder that holds the running program's lib and share.
std::filesystem::path installation_folder();
// Where an administrator puts files for every user, if the system has such a place.
std::vector<std::filesystem::path> machine_folders();
std::filesystem::path usual_config_folder();
std::filesystem::path usual_state_folder();

enum class Readers : std::uint8_t { anyone, owner };

// Returns once the text is on the disk.
std::error_code write_to_disk(const std::filesystem::path& path, std::string_view text, Readers readers);
// Makes an empty file, or fails with std::errc::file_exists.
std::error_code create_new(const std::filesystem::path& path);
// Gives a file a name in one step, in place of any file that has it.
std::error_code name_over(const std::filesystem::path& file, const std::filesystem::path& name);
// Gives a file a name in one step, unless that name is taken, which is no error. The old name may remain.
std::error_code name_if_free(const std::filesystem::path& file, const std::filesystem::path& name);

unsigned process_id();
// Sets up the standard streams, and catches requests to stop.
void prepare_process();
// Shows the error that ends the program, where its user will see it.
void show_last_words(const std::string& line);

}  // namespace fogline::platform
