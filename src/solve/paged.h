// An array that grows a page at a time, so that it never holds two copies of itself.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace spar::solve {

template <class Item>
class Paged {
 public:
  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  int64_t bytes() const { return std::ssize(pages_) * int64_t{kPage * sizeof(Item)}; }

  Item& operator[](uint32_t at) { return (*pages_[at / kPage])[at % kPage]; }
  const Item& operator[](uint32_t at) const { return (*pages_[at / kPage])[at % kPage]; }
  Item& back() { return (*this)[size_ - 1]; }

  void push_back(const Item& item) {
    if (size_ == pages_.size() * kPage) pages_.push_back(std::make_unique<Page>());
    (*this)[size_++] = item;
  }
  Item pop_back() { return (*this)[--size_]; }
  void truncate(uint32_t size) { size_ = size; }

 private:
  static constexpr size_t kPage = 1024;
  using Page = std::array<Item, kPage>;

  std::vector<std::unique_ptr<Page>> pages_;
  uint32_t size_ = 0;
};

}  // namespace spar::solve
