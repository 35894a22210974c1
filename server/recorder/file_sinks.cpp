#include "server/recorder/file_sinks.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <functional>

#include "common/recording/folder.hpp"
#include "common/recording/recording.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view automatic_prefix = "auto-";
constexpr int most_namesakes = 1000;

// As 2027-01-31-180000-dogfight-alps, in UTC.
std::string stem_for(const RecordingHeading& heading) {
  std::string stem = date_text(heading.date);
  std::erase_if(stem, [](char letter) { return letter == ':' || letter == 'Z'; });
  std::ranges::replace(stem, 'T', '-');
  const std::string whole = fmt::format("{}-{}-{}", stem, heading.mode, heading.map);
  return whole.size() <= 70 && recording_named({}, whole) ? whole : stem;
}

class FileSink : public RecordingSink {
 public:
  FileSink(fs::path folder, std::optional<fs::path> path, IfTaken if_taken)
      : folder_(std::move(folder)), path_(std::move(path)), if_taken_(if_taken) {}
  FileSink(const FileSink&) = delete;
  FileSink& operator=(const FileSink&) = delete;

  // A full disk would otherwise leave a file with nothing to play, which takes up the name for good.
  ~FileSink() override {
    if (!file_.is_open() || has_heading_) return;
    file_.close();
    std::error_code ignored;
    fs::remove(*path_, ignored);
  }

  Result<std::string> open(RecordingHeading& heading) override {
    if (!path_) return open_unused(stem_for(heading));
    if (if_taken_ == IfTaken::add_number) return open_unused(path_->stem().string());
    const Result<bool> claimed = claim_file(*path_);
    if (claimed == false) return fail("{} exists already; give another name, or remove it", path_->string());
    return claimed ? open_claimed() : failure(claimed);
  }

  Result<> write(std::string_view bytes) override {
    errno = 0;
    if (!(file_ << bytes).flush())
      return fail("{}", std::generic_category().message(errno != 0 ? errno : EIO));
    has_heading_ = true;
    return {};
  }

 protected:
  Result<std::string> open_unused(const std::string& stem) {
    for (int number = 1; number <= most_namesakes; ++number) {
      const auto path = recording_named(folder_, number == 1 ? stem : fmt::format("{}-{}", stem, number));
      if (!path) return failure(path);
      path_ = *path;
      if (const Result<bool> claimed = claim_file(*path_); claimed != false)
        return claimed ? open_claimed() : failure(claimed);
    }
    return fail("too many recordings are called {}", stem);
  }

  const fs::path& folder() const { return folder_; }
  const fs::path& path() const { return *path_; }

 private:
  Result<std::string> open_claimed() {
    file_.open(*path_, std::ios::binary | std::ios::app);
    if (file_) return path_->string();
    return fail("cannot write {}: {}", path_->string(), std::generic_category().message(errno));
  }

  fs::path folder_;
  std::optional<fs::path> path_;
  IfTaken if_taken_;
  std::ofstream file_;
  bool has_heading_ = false;
};

// A file is automatic only while it has the name that it says it was given. So one that somebody named
// or renamed is never deleted, whatever it is called.
bool is_automatic(const RecordingFile& file) {
  const std::string stem = file.path.stem().string();
  if (!stem.starts_with(automatic_prefix)) return false;
  const Result<RecordingHeading> heading = Recording::heading_of(file.path);
  return heading && heading->automatic_name == stem;
}

class AutomaticSink : public FileSink {
 public:
  AutomaticSink(const fs::path& folder, std::uintmax_t budget_bytes, Recorder::Report before)
      : FileSink(folder, {}, IfTaken::add_number), budget_bytes_(budget_bytes), before_(std::move(before)) {}

  Result<std::string> open(RecordingHeading& heading) override {
    if (before_.valid()) before_.wait();
    older_ = recordings_in(folder());
    std::erase_if(older_, std::not_fn(is_automatic));
    for (const RecordingFile& file : older_) bytes_ += file.bytes;
    auto name = open_unused(std::string(automatic_prefix) + stem_for(heading));
    if (name) heading.automatic_name = path().stem().string();
    return name;
  }

  Result<> write(std::string_view bytes) override {
    for (bytes_ += bytes.size(); bytes_ > budget_bytes_ && !older_.empty(); older_.pop_back()) {
      std::error_code ignored;  // another server that shares the folder may have been first
      if (is_automatic(older_.back())) fs::remove(older_.back().path, ignored);
      bytes_ -= older_.back().bytes;
    }
    if (bytes_ > budget_bytes_) return fail("it is larger than auto_record_mb allows");
    return FileSink::write(bytes);
  }

 private:
  std::uintmax_t budget_bytes_;
  Recorder::Report before_;
  std::vector<RecordingFile> older_;  // the oldest last
  std::uintmax_t bytes_ = 0;          // of those and this one
};

}  // namespace

std::unique_ptr<RecordingSink> named_file(const fs::path& folder, std::optional<fs::path> path,
                                          IfTaken if_taken) {
  return std::make_unique<FileSink>(folder, std::move(path), if_taken);
}

std::unique_ptr<RecordingSink> automatic_file(const fs::path& folder, std::uintmax_t budget_bytes,
                                              Recorder::Report before) {
  return std::make_unique<AutomaticSink>(folder, budget_bytes, std::move(before));
}

}  // namespace fogline
