#include "assets/model_parsers.hpp"

#include "base/lfs.hpp"
#include "base/text.hpp"

namespace d3map::assets {

Result<Model> parse_model(base::Bytes bytes, const std::string& path) {
  if (base::is_lfs_pointer(bytes.view())) return base::lfs_error("model", path);
  if (base::ends_ignoring_case(path, ".lwo")) return parse_lwo(bytes.view(), path);
  if (base::ends_ignoring_case(path, ".ase")) return parse_ase({std::move(bytes), path});
  if (base::ends_ignoring_case(path, ".obj")) return parse_obj({std::move(bytes), path});
  if (base::ends_ignoring_case(path, ".md5mesh")) return parse_md5mesh({std::move(bytes), path});
  return Model{};
}

}  // namespace d3map::assets
