// Windows locks a library's file while it is loaded, so that no new build could be put in its place. It also
// hands back the old code for a path that is still loaded. A private copy, with a path of its own, has
// neither trouble.
#include <atomic>
#include <chrono>

#include "common/base/files.hpp"
#include "common/base/library_image.hpp"
#include "common/base/platform.hpp"
#include "common/base/shared_library.hpp"
#include "common/base/win32.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;

// The loader has one message for all of these faults.
Result<> check(std::string_view image) {
  const auto stub = read_at<IMAGE_DOS_HEADER>(image, 0);
  if (!stub || stub->e_magic != IMAGE_DOS_SIGNATURE) return fail("it is not a Windows DLL");
  const auto headers = read_at<IMAGE_NT_HEADERS64>(image, stub->e_lfanew);
  if (!headers) return fail("the file is cut short");
  const IMAGE_FILE_HEADER& header = headers->FileHeader;
  if (header.Machine != IMAGE_FILE_MACHINE_AMD64) return fail("it was not built for 64-bit Windows");
  std::uint64_t at =
      stub->e_lfanew + offsetof(IMAGE_NT_HEADERS64, OptionalHeader) + header.SizeOfOptionalHeader;
  for (int i = 0; i < header.NumberOfSections; ++i, at += sizeof(IMAGE_SECTION_HEADER)) {
    const auto section = read_at<IMAGE_SECTION_HEADER>(image, at);
    if (!section || std::uint64_t{section->PointerToRawData} + section->SizeOfRawData > image.size())
      return fail("the file is cut short");
  }
  return {};
}

// A program that was killed has left its copies behind. One that is in use is locked, and stays.
void remove_old_copies(const fs::path& folder) {
  constexpr std::chrono::minutes time_to_load(1);
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.last_write_time(ignored) < fs::file_time_type::clock::now() - time_to_load)
      DeleteFileW(entry.path().c_str());
  }
}

Result<fs::path> write_copy(std::string_view image) {
  static std::atomic<unsigned> copies = 0;
  std::error_code error;
  const fs::path folder =
      state_folder() / "loaded-modes";  // others may write to a service's temporary folder
  fs::path copy = folder / fmt::format("{}-{}.dll", platform::process_id(), ++copies);
  fs::create_directories(folder, error);
  if (!error) remove_old_copies(folder);
  if (!error) error = platform::write_to_disk(copy, image, platform::Readers::owner);
  if (error) return fail("cannot copy it to {}: {}", copy.string(), error.message());
  return copy;
}

// std::filesystem::absolute would put a drive before a path on the network.
fs::path folder_of(const fs::path& file) {
  std::wstring whole(GetFullPathNameW(file.c_str(), 0, nullptr, nullptr), L'\0');
  whole.resize(GetFullPathNameW(file.c_str(), whole.size(), whole.data(), nullptr));
  return fs::path(whole).parent_path();
}

}  // namespace

const std::string_view SharedLibrary::extension = ".dll";

Result<SharedLibrary> SharedLibrary::load(const fs::path& path) {
  const Result<fs::path> copy = read_image(path).and_then(
      [](const std::string& image) { return check(image).and_then([&] { return write_copy(image); }); });
  if (!copy) return failure(copy);

  // The libraries that it needs are sought beside the original, and never in the working folder.
  DLL_DIRECTORY_COOKIE beside = AddDllDirectory(folder_of(path).c_str());
  HMODULE handle = LoadLibraryExW(copy->c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  const std::error_code error = win32::last_error();
  if (beside != nullptr) RemoveDllDirectory(beside);

  std::shared_ptr<void> loaded(handle, [file = *copy](HMODULE library) {
    if (library != nullptr) FreeLibrary(library);
    DeleteFileW(file.c_str());
  });
  if (handle != nullptr) return SharedLibrary(std::move(loaded));
  if (error.value() == ERROR_MOD_NOT_FOUND) return fail("a DLL that it needs is not beside it");
  return fail("{}", error.message());
}

void* SharedLibrary::find(const char* symbol) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_.get()), symbol));
}

}  // namespace fogline
