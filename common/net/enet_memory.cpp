// ENet makes six small allocations for each client on each tick, thousands at once, which is the C library's
// slow case. This keeps freed blocks in a list for each size.
#include <array>
#include <cstddef>
#include <cstdlib>

#include "common/net/enet.hpp"

namespace fogline {
namespace {

constexpr std::size_t size_step = 64;
constexpr std::size_t size_classes = 21;
constexpr std::size_t most_kept_bytes = 8 << 20;

struct alignas(std::max_align_t) Block {
  Block* next;
  std::size_t size_class;
};

class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    for (Block* block : free_) {
      while (block != nullptr) std::free(std::exchange(block, block->next));
    }
  }

  void* take(std::size_t bytes) {
    const std::size_t size_class = (bytes + sizeof(Block) + size_step - 1) / size_step;
    Block* block = size_class < size_classes ? free_[size_class] : nullptr;
    if (block != nullptr) {
      free_[size_class] = block->next;
      kept_bytes_ -= size_class * size_step;
      __builtin_prefetch(block->next);
    } else {
      block = static_cast<Block*>(std::malloc(size_class * size_step));
      if (block == nullptr) return nullptr;
      block->size_class = size_class;
    }
    return block + 1;
  }

  void give_back(void* memory) {
    if (memory == nullptr) return;
    Block* block = static_cast<Block*>(memory) - 1;
    if (block->size_class >= size_classes || kept_bytes_ > most_kept_bytes) {
      std::free(block);
      return;
    }
    block->next = std::exchange(free_[block->size_class], block);
    kept_bytes_ += block->size_class * size_step;
  }

 private:
  std::array<Block*, size_classes> free_{};
  std::size_t kept_bytes_ = 0;
};

thread_local Pool pool;  // ENet's callbacks take no context, and a host keeps to one thread

}  // namespace

int start_enet() {
  const ENetCallbacks callbacks{[](std::size_t bytes) { return pool.take(bytes); },
                                [](void* memory) { pool.give_back(memory); }, nullptr};
  return enet_initialize_with_callbacks(ENET_VERSION, &callbacks);
}

}  // namespace fogline
