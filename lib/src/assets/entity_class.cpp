#include "assets/entity_class.hpp"

#include <algorithm>
#include <unordered_set>

#include "assets/limits.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"

namespace d3map::assets {
namespace {

bool comes_before(std::string_view a, std::string_view b) {
  const auto fold = [](char c) { return base::to_lower(c); };
  return std::ranges::lexicographical_compare(a, b, {}, fold, fold);
}

}  // namespace

EntityClass::EntityClass(const ClassDef& def, base::FunctionRef<const ClassDef*(std::string_view)> find) {
  // Depth first, since each parent arrives with its own inheritance resolved. A cycle ends where it closes.
  std::vector<std::string_view> pending{def.name};
  std::unordered_set<std::string_view> seen;
  std::size_t key_count = 0;
  while (!pending.empty() && seen.size() <= limits::ancestors) {
    const std::string_view next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    const ClassDef* ancestor = lineage_.empty() ? &def : find(next);
    if (ancestor == nullptr) {
      unknown_ancestors_.push_back(next);
      continue;
    }
    lineage_.push_back(ancestor);
    key_count += ancestor->keys.size() + ancestor->parents.size();
    if (ancestor->fault || key_count > limits::class_keys) complete_ = false;
    if (key_count > limits::class_keys) break;
    pending.insert(pending.end(), ancestor->parents.rbegin(), ancestor->parents.rend());
    for (const auto& [key, text] : ancestor->keys) keys_.push_back({key, text});
  }
  if (!pending.empty() || !unknown_ancestors_.empty()) complete_ = false;

  std::ranges::stable_sort(keys_, comes_before, &Key::key);
  const auto same_key = [](const Key& a, const Key& b) { return base::same_ignoring_case(a.key, b.key); };
  keys_.erase(std::unique(keys_.begin(), keys_.end(), same_key), keys_.end());
}

bool EntityClass::inherits(std::string_view ancestor) const {
  const std::string wanted = base::canonical_name(ancestor);
  return std::ranges::any_of(lineage_, [&](const ClassDef* def) { return def->name == wanted; }) ||
         std::ranges::find(unknown_ancestors_, wanted) != unknown_ancestors_.end();
}

std::optional<std::string_view> EntityClass::find(std::string_view key) const {
  const auto found = std::ranges::lower_bound(keys_, key, comes_before, &Key::key);
  if (found == keys_.end() || !base::same_ignoring_case(found->key, key)) return std::nullopt;
  return found->value;
}

std::optional<Box> EntityClass::editor_box() const {
  const std::string_view min = value("editor_mins"), max = value("editor_maxs");
  if (min.size() <= 1 || max.size() <= 1) return std::nullopt;
  Box box;
  box.add(base::parse_vector(min));
  box.add(base::parse_vector(max));
  return box;
}

}  // namespace d3map::assets
