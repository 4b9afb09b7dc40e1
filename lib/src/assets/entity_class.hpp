#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/declarations.hpp"
#include "base/function_ref.hpp"

namespace d3map::assets {

/// An entityDef together with everything that it inherits.
class EntityClass {
 public:
  struct Key {
    std::string_view key;
    std::string_view value;
  };

  /// `find` gives the def of a canonical name, or null. The defs must outlive this object.
  EntityClass(const ClassDef& def, base::FunctionRef<const ClassDef*(std::string_view)> find);

  const std::string& name() const { return lineage_.front()->name; }
  /// Its own def, then those of its ancestors, in order of priority.
  std::span<const ClassDef* const> lineage() const { return lineage_; }
  /// Ancestors that are not declared, as happens to a mission's classes while the base game is absent.
  std::span<const std::string_view> unknown_ancestors() const { return unknown_ancestors_; }
  /// Whether every ancestor was read. If not, a key that seems to be absent may well be inherited.
  bool complete() const { return complete_; }
  /// True of the class itself too, and of an ancestor that is named but not declared.
  bool inherits(std::string_view ancestor) const;

  /// Sorted by key, ignoring case. A catalog leaves out the editors' help texts.
  std::span<const Key> keys() const { return keys_; }
  /// Ignores case. An empty value, which cancels an inherited one, is still a value.
  std::optional<std::string_view> find(std::string_view key) const;
  std::string_view value(std::string_view key) const { return find(key).value_or(std::string_view{}); }

  /// `editor_mins` and `editor_maxs`, for a point entity of fixed size.
  std::optional<Box> editor_box() const;
  /// Marked `?`: it takes its size from its brushes or its model.
  bool sized_by_content() const { return value("editor_mins") == "?"; }

 private:
  std::vector<const ClassDef*> lineage_;
  std::vector<std::string_view> unknown_ancestors_;
  std::vector<Key> keys_;
  bool complete_ = true;
};

}  // namespace d3map::assets
