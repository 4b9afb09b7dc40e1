// An entity without primitives shows those of another by naming it as its `model`.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <unordered_map>

#include "base/text.hpp"

namespace d3map::spatial {

/// The ids of entities by the name of a brush model, whose case the engine ignores. An empty name is not kept.
class IdsByModel {
 public:
  void add(std::string_view name, std::uint32_t id) {
    if (!name.empty()) ids_[name].insert(id);
  }
  void remove(std::string_view name, std::uint32_t id) {
    if (const auto found = ids_.find(name); found != ids_.end()) found->second.erase(id);
  }
  const std::set<std::uint32_t>& find(std::string_view name) const {
    static const std::set<std::uint32_t> none;
    const auto found = ids_.find(name);
    return found != ids_.end() ? found->second : none;
  }

 private:
  std::unordered_map<std::string_view, std::set<std::uint32_t>, base::HashIgnoringCase, base::SameIgnoringCase> ids_;
};

}  // namespace d3map::spatial
