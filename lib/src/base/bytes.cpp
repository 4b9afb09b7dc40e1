#include "base/bytes.hpp"

#include <algorithm>
#include <new>

#include "base/os.hpp"

namespace d3map::base {

Bytes::Bytes(std::size_t size) : data_(static_cast<char*>(allocate_bulk(size + padding))) {
  if (!data_) throw std::bad_alloc();
  truncate(size);
}

Bytes::Bytes(std::string_view content) : Bytes(content.size()) { std::copy(content.begin(), content.end(), data()); }

void Bytes::truncate(std::size_t size) {
  size_ = size;
  std::fill_n(data() + size, padding, '\0');
}

}  // namespace d3map::base
