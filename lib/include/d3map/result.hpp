// Failures are values: the library neither prints nor exits.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "d3map/export.hpp"

namespace d3map {

struct Error {
  std::string message;
  std::string path;
  /// From 1. Both are 0 when the error has no place in a text.
  std::size_t line = 0;
  std::size_t column = 0;
  /// The offending line (part of it, if it is long), and the byte offset of `column` within it.
  std::string excerpt;
  std::size_t excerpt_offset = 0;
  /// From 0, as editors and dmap number them.
  std::optional<std::size_t> entity;
  std::optional<std::size_t> primitive;
};

/// `path:line:column: message`, without the parts that are unknown.
D3MAP_API std::string to_string(const Error& error);

/// A value, or the reason why there is none. Reading the one that is absent throws std::bad_variant_access.
template <typename T = std::monostate>
class [[nodiscard]] Result {
 public:
  Result(T value) : outcome_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : outcome_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return outcome_.index() == 0; }
  T& operator*() & { return std::get<0>(outcome_); }
  const T& operator*() const& { return std::get<0>(outcome_); }
  T operator*() && { return std::get<0>(std::move(outcome_)); }
  T* operator->() { return &std::get<0>(outcome_); }
  const T* operator->() const { return &std::get<0>(outcome_); }
  const Error& error() const { return std::get<1>(outcome_); }

 private:
  std::variant<T, Error> outcome_;
};

/// The result of an action that yields nothing: `return success;`.
using Status = Result<>;
inline constexpr std::monostate success;

}  // namespace d3map
