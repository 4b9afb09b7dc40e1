// What the os_posix_*.cpp files share.
#pragma once

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

#include "d3map/result.hpp"

namespace d3map::base {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(-1); }

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void reset(int number) {
    if (is_open()) ::close(number_);
    number_ = number;
  }

 private:
  int number_;
};

inline Error failure(std::string_view action, const std::string& path, int code) {
  return {.message = "cannot " + std::string(action) + ": " + std::generic_category().message(code), .path = path};
}

/// After a failed call: whether to make it again. The program that started us may have left a pipe non-blocking.
inline bool is_worth_retrying(int file, short event) {
  pollfd wanted{.fd = file, .events = event};
  return errno == EINTR || (errno == EAGAIN && (::poll(&wanted, 1, -1) >= 0 || errno == EINTR));
}

inline bool is_open_as(const struct stat& file, int descriptor) {
  struct stat opened{};
  return ::fstat(descriptor, &opened) == 0 && opened.st_dev == file.st_dev && opened.st_ino == file.st_ino;
}

}  // namespace d3map::base
