#include "common/platform/large_pages.h"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace sanban {
namespace {

constexpr std::align_val_t kLargePage{std::size_t{2} << 20};

}  // namespace

void* allocate_large_pages(std::size_t bytes) {
  void* const memory = ::operator new(bytes, kLargePage);
#ifdef __linux__
  // Only advice: where the system declines, small pages do the same job more slowly.
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_large_pages(void* memory) { ::operator delete(memory, kLargePage); }

}  // namespace sanban
