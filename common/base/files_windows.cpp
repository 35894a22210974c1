// Folders, and files that are written safely, on Windows.
#include "common/base/win32.hpp"
// These need <windows.h> before them.
#include <aclapi.h>
#include <sddl.h>
#include <shlobj.h>

#include <array>
#include <cstddef>

#include "common/base/platform.hpp"
#include "common/base/private_file.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;

using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

constexpr std::size_t longest_path = 32'768;

fs::path user_folder(const KNOWNFOLDERID& which) {
  wchar_t* found = nullptr;
  const fs::path folder =
      SHGetKnownFolderPath(which, KF_FLAG_DONT_VERIFY, nullptr, &found) == S_OK ? found : L".";
  CoTaskMemFree(found);
  return folder / "Fogline";
}

// The user who runs this program, and a security descriptor that lets in nobody else.
class Owner {
 public:
  Owner() {
    HANDLE opened = nullptr;
    if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened) == 0) return;
    const win32::Handle token = win32::owned(opened);
    DWORD size = 0;
    char* name = nullptr;
    if (GetTokenInformation(opened, TokenUser, user_.data(), user_.size(), &size) == 0 ||
        ConvertSidToStringSidA(id(), &name) == 0) {
      return;
    }
    // A list that inherits nothing (P), with one entry that allows (A) all access to the file (FA).
    const std::string rights = fmt::format("D:P(A;;FA;;;{})", name);
    LocalFree(name);
    void* made = nullptr;
    ConvertStringSecurityDescriptorToSecurityDescriptorA(rights.c_str(), SDDL_REVISION_1, &made, nullptr);
    descriptor_.reset(made);
  }

  PSID id() const { return reinterpret_cast<const TOKEN_USER*>(user_.data())->User.Sid; }
  void* descriptor() const { return descriptor_.get(); }  // null after a failure

 private:
  alignas(TOKEN_USER) std::array<std::byte, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user_{};
  LocalMemory descriptor_{nullptr, LocalFree};
};

// The system and its administrators can take any file, as root can, so they do not count.
bool admits_others(ACL* list, const Owner& owner) {
  if (list == nullptr) return true;
  void* entry = nullptr;
  for (DWORD i = 0; GetAce(list, i, &entry) != 0; ++i) {
    auto* allowed = static_cast<ACCESS_ALLOWED_ACE*>(entry);
    PSID who = &allowed->SidStart;
    if (allowed->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && EqualSid(who, owner.id()) == 0 &&
        IsWellKnownSid(who, WinLocalSystemSid) == 0 &&
        IsWellKnownSid(who, WinBuiltinAdministratorsSid) == 0) {
      return true;
    }
  }
  return false;
}

// Virus scanners and indexers hold a new file open for a moment, during which it cannot be moved.
std::error_code move_file(const fs::path& file, const fs::path& name, DWORD flags) {
  constexpr int most_tries = 10;
  constexpr DWORD pause_ms = 20;
  for (int tries = 1; MoveFileExW(file.c_str(), name.c_str(), flags | MOVEFILE_WRITE_THROUGH) == 0; ++tries) {
    const std::error_code error = win32::last_error();
    const bool is_held = error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION;
    if (!is_held || tries == most_tries) return error;
    Sleep(pause_ms);
  }
  return {};
}

}  // namespace

fs::path platform::installation_folder() {
  std::wstring program(longest_path, L'\0');
  program.resize(GetModuleFileNameW(nullptr, program.data(), program.size()));
  return fs::path(program).parent_path();
}

// Any user may make a folder in ProgramData, and could plant a mode there for the others to run.
std::vector<fs::path> platform::machine_folders() {
  return {};
}

fs::path platform::usual_config_folder() {
  return user_folder(FOLDERID_RoamingAppData);
}

fs::path platform::usual_state_folder() {
  return user_folder(FOLDERID_LocalAppData);
}

std::error_code platform::write_to_disk(const fs::path& path, std::string_view text, Readers readers) {
  const Owner owner;
  SECURITY_ATTRIBUTES rights{.nLength = sizeof rights, .lpSecurityDescriptor = owner.descriptor()};
  if (readers == Readers::owner && owner.descriptor() == nullptr) return win32::last_error();
  const win32::Handle file =
      win32::owned(CreateFileW(path.c_str(), GENERIC_WRITE, 0, readers == Readers::owner ? &rights : nullptr,
                               CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  if (!file || !win32::write_all(file.get(), text) || FlushFileBuffers(file.get()) == 0)
    return win32::last_error();
  return {};
}

std::error_code platform::create_new(const fs::path& path) {
  const win32::Handle file = win32::owned(
      CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
  // A name such as NUL.fogrec opens a device, which would swallow all that was written.
  if (file)
    return GetFileType(file.get()) == FILE_TYPE_DISK ? std::error_code()
                                                     : make_error_code(std::errc::invalid_argument);
  return GetLastError() == ERROR_FILE_EXISTS ? make_error_code(std::errc::file_exists) : win32::last_error();
}

std::error_code platform::name_over(const fs::path& file, const fs::path& name) {
  return move_file(file, name, MOVEFILE_REPLACE_EXISTING);
}

std::error_code platform::name_if_free(const fs::path& file, const fs::path& name) {
  const std::error_code error = move_file(file, name, 0);
  return error.value() == ERROR_ALREADY_EXISTS ? std::error_code() : error;
}

Result<bool> make_private(const fs::path& path) {
  const Owner owner;
  if (owner.descriptor() == nullptr) return fail("{}", win32::last_error().message());
  ACL* list = nullptr;
  void* found = nullptr;
  const DWORD error = GetNamedSecurityInfoW(path.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr,
                                            nullptr, &list, nullptr, &found);
  const LocalMemory descriptor(found, LocalFree);
  if (error != ERROR_SUCCESS) return fail("{}", std::system_category().message(error));
  if (!admits_others(list, owner)) return false;
  if (SetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, owner.descriptor()) == 0)
    return fail("{}", win32::last_error().message());
  return true;
}

}  // namespace fogline
