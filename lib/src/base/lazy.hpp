// Values that are made once, by whichever thread asks first, and then stay where they are.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace d3map::base {

template <typename T>
class Lazy {
 public:
  template <typename Make>
  const T& get(const Make& make) {
    std::call_once(once_, [&] { value_.emplace(Made<Make>{make}); });
    return *value_;
  }

 private:
  /// Lets a value that cannot be moved be made in place.
  template <typename Make>
  struct Made {
    const Make& make;
    operator T() const { return make(); }
  };

  std::once_flag once_;
  std::optional<T> value_;
};

/// Values of different names can be under way at once.
template <typename T>
class LazyByName {
 public:
  template <typename Make>
  const T& get(std::string_view name, const Make& make) {
    std::unique_lock lock(mutex_);
    const auto known = values_.find(name);
    Lazy<T>& value = known != values_.end() ? known->second : values_[std::string(name)];
    lock.unlock();
    return value.get(make);
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::mutex mutex_;
  std::unordered_map<std::string, Lazy<T>, Hash, std::equal_to<>> values_;
};

}  // namespace d3map::base
