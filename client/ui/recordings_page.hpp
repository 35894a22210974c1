// The menu's list of recordings.
#pragma once

#include <future>
#include <string>
#include <vector>

#include "client/ui/menu_hooks.hpp"

namespace fogline {

class RecordingsPage {
 public:
  // Reads the folder again, on another thread.
  void open();
  Rows rows(const MenuHooks& hooks);

 private:
  struct Entry {
    std::string path;
    std::string name;
    std::string note;
    std::vector<std::string> cells;
  };

  static std::vector<Entry> read_folder();

  std::shared_future<std::vector<Entry>> entries_;
};

}  // namespace fogline
