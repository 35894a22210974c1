// The commands and settings for recording: one recording that was asked for, and beside it one for each
// round.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "server/admin/addon.hpp"
#include "server/recorder/recorder.hpp"

namespace fogline {

class Recordings : public Addon {
 public:
  Recordings(Server& server, std::filesystem::path folder);

  Result<> open() override;
  void after_tick(double cost_s) override;

 private:
  Answer start(Call& call);
  Answer stop(Call& call);
  std::string state() const;
  void tell_recorders(const auto& news);
  void follow_rounds();
  void close(std::unique_ptr<Recorder>& recorder);
  void report_closed();

  Server& server_;
  std::filesystem::path folder_;
  bool open_ = false;
  std::unique_ptr<RecordingSink> awaiting_open_;  // for a `record` in the config
  std::unique_ptr<Recorder> named_;

  int auto_record_ = 0;
  int budget_mb_ = 1000;
  std::unique_ptr<Recorder> automatic_;
  Recorder::Report last_automatic_;
  bool round_began_ = false;
  bool failed_this_round_ = false;

  struct Closing {
    std::unique_ptr<Recorder> recorder;
    bool named;
  };
  std::vector<Closing> closing_;  // stopped, and still being written
};

}  // namespace fogline
