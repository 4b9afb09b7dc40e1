#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string_view>

namespace d3map::base {

/// The content of a file. It stays at one address when moved, and is followed by `padding` zero bytes, so that a
/// scanner may read ahead without checking for the end.
class Bytes {
 public:
  static constexpr std::size_t padding = 128;

  Bytes() : Bytes(std::size_t{0}) {}
  /// The content is left for the caller to fill.
  explicit Bytes(std::size_t size);
  explicit Bytes(std::string_view content);

  char* data() { return data_.get(); }
  std::size_t size() const { return size_; }
  std::string_view view() const { return {data_.get(), size_}; }
  void truncate(std::size_t size);

 private:
  struct Free {
    void operator()(char* block) const { std::free(block); }
  };
  std::unique_ptr<char, Free> data_;
  std::size_t size_ = 0;
};

}  // namespace d3map::base
