// The maps that --against names.
#pragma once

#include <string>
#include <vector>

#include "common/batch.hpp"

namespace d3map::tools {

class OldVersions {
 public:
  /// `path` is one map, if the workspace has one too, or a folder or pk4.
  static Result<OldVersions> find(const std::string& path, const Workspace& workspace);

  /// In a folder or pk4, the map with the same path within, in any case; for a map that was named by itself, the only
  /// one with its file name. Null if the map is new.
  const MapSource* of(const MapSource& source) const;

 private:
  std::vector<MapSource> sources_;
  bool is_collection_ = false;
};

}  // namespace d3map::tools
