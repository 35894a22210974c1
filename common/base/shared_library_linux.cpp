// The loader maps a library's file, so copying over that file changes the code under a running program. It
// also knows a library by its path, and hands back the old code for a path that is still loaded. A private
// copy in memory, with a path of its own, has neither trouble.
#include "common/base/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <optional>
#include <string>

#include "common/base/library_image.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;

using Header = ElfW(Ehdr);
using Section = ElfW(Shdr);
using Symbol = ElfW(Sym);

constexpr int load_flags = RTLD_NOW | RTLD_LOCAL;

// g++ marks inline and template statics as unique in the process, so a new build would be bound to the old
// build's. As weak symbols they stay with their own library.
Result<> weaken_unique_symbols(std::string& image, const Section& table) {
  for (std::uint64_t at = table.sh_offset; at - table.sh_offset < table.sh_size; at += sizeof(Symbol)) {
    std::optional<Symbol> symbol = read_at<Symbol>(image, at);
    if (!symbol) return fail("the file is cut short");
    if (ELF64_ST_BIND(symbol->st_info) != STB_GNU_UNIQUE) continue;
    symbol->st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol->st_info));
    std::memcpy(&image[at], &*symbol, sizeof(Symbol));
  }
  return {};
}

Result<> prepare(std::string& image) {
  const std::optional<Header> header = read_at<Header>(image, 0);
  if (!header || !image.starts_with(ELFMAG)) return fail("it is not a shared library");
  for (std::uint64_t i = 0; i < header->e_shnum; ++i) {
    // The sections are listed last. The loader maps a half-copied library without complaint, and the first
    // touch of it kills the process.
    const std::optional<Section> section = read_at<Section>(image, header->e_shoff + i * header->e_shentsize);
    if (!section) return fail("the file is cut short");
    if (section->sh_type != SHT_DYNSYM) continue;
    if (auto weakened = weaken_unique_symbols(image, *section); !weakened) return weakened;
  }
  return {};
}

// Null if it cannot be made or loaded.
std::shared_ptr<void> load_copy(std::string_view image) {
  const int copy = memfd_create("fogline-library", MFD_CLOEXEC);
  // By the process's number, so that a debugger finds the symbols too.
  std::error_code no_proc;
  const std::string path = fmt::format("{}/fd/{}", fs::canonical("/proc/self", no_proc).string(), copy);
  const bool written = write(copy, image.data(), image.size()) == std::ssize(image);
  void* handle = written ? dlopen(path.c_str(), load_flags) : nullptr;
  if (handle == nullptr) {
    close(copy);
    return nullptr;
  }
  return {handle, [copy, path](void* loaded) {
            dlclose(loaded);
            // Some libraries cannot be unloaded. Their descriptor stays open, so that no other gets its path.
            void* still_loaded = dlopen(path.c_str(), load_flags | RTLD_NOLOAD);
            still_loaded != nullptr ? dlclose(still_loaded) : close(copy);
          }};
}

}  // namespace

const std::string_view SharedLibrary::extension = ".so";

Result<SharedLibrary> SharedLibrary::load(const fs::path& path) {
  Result<std::string> image = read_image(path);
  if (!image) return failure(image);
  if (const auto prepared = prepare(*image); !prepared) return failure(prepared);
  if (auto copy = load_copy(*image)) return SharedLibrary(std::move(copy));

  // The file itself either gives an error that names it, or brings in the libraries that it finds through
  // $ORIGIN, which the copy can then use. Only under a limit on file sizes does it have to stand in.
  void* handle = dlopen(fs::absolute(path).c_str(), load_flags);
  if (handle == nullptr) return fail("{}", dlerror());
  const std::shared_ptr<void> original(handle, dlclose);
  const std::shared_ptr<void> copy = load_copy(*image);
  return SharedLibrary(copy ? copy : original);
}

void* SharedLibrary::find(const char* symbol) const {
  return dlsym(handle_.get(), symbol);
}

}  // namespace fogline
