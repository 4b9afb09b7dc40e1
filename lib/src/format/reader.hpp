#pragma once

#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "d3map/map.hpp"
#include "format/quirk.hpp"
#include "scene/storage.hpp"

namespace d3map::format {

/// All that reading found out. With errors, the map lacks the keys and primitives that they were in.
struct Reading {
  Map map;
  /// In file order, up to limits::syntax_errors.
  std::vector<Error> errors;
  std::vector<Quirk> quirks;
  /// What in the content suggested map.profile(); empty if nothing did and it is the default.
  std::string profile_reason;
};

/// Reads past syntax errors. A file of more than `section_bytes` is cut into sections that are parsed in parallel.
Reading read_leniently(base::Bytes bytes, std::string path, std::size_t section_bytes = std::size_t{1} << 20);

/// Gives a primitive's materials the `textures/` that the file's dialect implies.
void resolve_materials(scene::Storage& storage, scene::PrimitiveRecord& primitive);

}  // namespace d3map::format
