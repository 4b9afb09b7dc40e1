#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "assets/model_builder.hpp"
#include "assets/model_parsers.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

struct AseMaterial {
  std::string name;
  Vec2 offset{0};
  Vec2 tiling{1};
  /// Radians.
  double angle = 0;
  /// Set once an object uses it.
  std::optional<std::size_t> surface;

  Vec2 place(const Vec2& coordinate) const {
    const Vec2 moved = coordinate * tiling + offset;
    const double sine = std::sin(angle), cosine = std::cos(angle);
    return {moved.x * cosine + moved.y * sine, moved.y * cosine - moved.x * sine};
  }
};

struct AseFace {
  std::array<std::size_t, 3> corners{};
  const char* at = nullptr;
};

struct AseObject {
  std::size_t material = 0;
  std::vector<Vec3> positions;
  std::vector<Vec2> coordinates;
  std::vector<AseFace> faces;
  std::vector<AseFace> texture_faces;
};

/// The engine cuts the bitmap's path after the game folder: `base`, or else the mod's, whatever that is called.
std::string material_of_bitmap(std::string_view bitmap) {
  std::string path = "/" + std::string(bitmap.substr(bitmap.starts_with('"') ? 1 : 0));
  path.resize(std::min(path.size(), path.find('"')));
  std::ranges::replace(path, '\\', '/');
  constexpr std::string_view base_folder = "/base/";
  if (const std::size_t at = path.find(base_folder); at != std::string::npos)
    return path.substr(at + base_folder.size());
  const std::size_t at = std::min(path.find("/textures/"), path.find("/models/"));
  return at == std::string::npos ? "" : path.substr(at + 1);
}

class AseParser {
 public:
  explicit AseParser(const base::SourceText& source)
      : source_(source), rest_(source.start(), source.text().data() + source.text().size()) {}

  Result<Model> run() {
    for (std::string_view word = next(); !word.empty(); word = next()) {
      if (builder_.too_large()) return builder_.finish(source_.path());
      if (word == "{") ++depth_;
      if (word == "}" && depth_ > 0) --depth_;
      if (!word.starts_with('*')) continue;
      if (!objects_.empty() && read_geometry(word, objects_.back())) continue;
      if (!read_structure(word) && !materials_.empty()) read_material(word, materials_.back());
    }
    if (depth_ > 0)
      return source_.error_at(std::to_address(rest_.begin()), "the file ends inside a block; is it cut short?");
    if (objects_.empty()) return source_.error_at(source_.start(), "this is no ASE model: it has no *GEOMOBJECT");
    return build();
  }

 private:
  std::string_view next() {
    const auto separates = [](char c) { return c == '\0' || base::is_blank(c); };
    const auto start = std::ranges::find_if_not(rest_, separates);
    const auto end = std::find_if(start, rest_.end(), separates);
    rest_ = {end, rest_.end()};
    return {start, end};
  }

  double number() { return base::leading_number(next()); }
  /// A negative one becomes too large for any list.
  std::size_t index() { return static_cast<std::size_t>(base::leading_integer(next())); }

  /// For blocks of plain numbers, most of the file among them, and for those whose keywords would mislead us.
  void skip_block() {
    for (std::size_t open = 0; !rest_.empty();) {
      const char c = rest_.front();
      rest_.remove_prefix(1);
      if (c == '{') ++open;
      if (c == '}' && open-- <= 1) return;
    }
    ++depth_;
  }

  bool read_structure(std::string_view word) {
    if (word == "*GEOMOBJECT") {
      objects_.emplace_back();
      builder_.count_part();
    } else if (word == "*MATERIAL") {
      materials_.emplace_back();
      builder_.count_part();
    } else if (word == "*MESH_NORMALS" || word == "*MESH_CVERTLIST" || word == "*MESH_CFACELIST" ||
               word == "*MESH_MAPPINGCHANNEL" || word == "*MESH_ANIMATION" || word == "*SUBMATERIAL" ||
               word == "*SHAPEOBJECT") {
      skip_block();
    } else {
      return false;
    }
    return true;
  }

  void read_material(std::string_view word, AseMaterial& material) {
    if (word == "*MAP_DIFFUSE") {
      in_diffuse_map_ = true;
    } else if (word.starts_with("*MAP_") && base::trim(rest_.substr(0, 80)).starts_with('{')) {
      in_diffuse_map_ = false;
    }
    if (!in_diffuse_map_) return;
    if (word == "*BITMAP") material.name = material_of_bitmap(next());
    if (word == "*UVW_U_OFFSET") material.offset.x = -number();
    if (word == "*UVW_V_OFFSET") material.offset.y = number();
    if (word == "*UVW_U_TILING") material.tiling.x = number();
    if (word == "*UVW_V_TILING") material.tiling.y = number();
    if (word == "*UVW_ANGLE") material.angle = number();
  }

  bool read_geometry(std::string_view word, AseObject& object) {
    if (word == "*MESH_VERTEX") {
      next();
      object.positions.push_back({number(), number(), number()});
    } else if (word == "*MESH_TVERT") {
      next();
      object.coordinates.push_back({number(), 1 - number()});
    } else if (word == "*MESH_FACE") {
      next();
      const auto labelled_index = [&] {
        next();
        return index();
      };
      object.faces.push_back({{labelled_index(), labelled_index(), labelled_index()}, &word.front()});
    } else if (word == "*MESH_TFACE") {
      next();
      object.texture_faces.push_back({{index(), index(), index()}, &word.front()});
    } else if (word == "*MATERIAL_REF") {
      object.material = index();
    } else {
      return false;
    }
    builder_.count_element();
    return true;
  }

  Result<Model> build() {
    AseMaterial no_material;
    for (const AseObject& object : objects_) {
      AseMaterial& material = object.material < materials_.size() ? materials_[object.material] : no_material;
      if (!material.surface) material.surface = builder_.surface(material.name);
      for (std::size_t face = 0; face < object.faces.size(); ++face) {
        std::array<Corner, 3> corners;
        for (std::size_t i = 0; i < corners.size(); ++i) {
          const std::size_t position = object.faces[face].corners[i];
          if (position >= object.positions.size())
            return source_.error_at(object.faces[face].at, "this face uses a vertex that the mesh does not have");
          corners[i].position = object.positions[position];
          if (face >= object.texture_faces.size()) continue;
          if (const std::size_t coordinate = object.texture_faces[face].corners[i];
              coordinate < object.coordinates.size())
            corners[i].texture_coordinate = material.place(object.coordinates[coordinate]);
        }
        builder_.add(*material.surface, {corners[0], corners[2], corners[1]});
      }
    }
    return builder_.finish(source_.path());
  }

  const base::SourceText& source_;
  std::string_view rest_;
  ModelBuilder builder_;
  std::size_t depth_ = 0;
  bool in_diffuse_map_ = false;
  std::vector<AseMaterial> materials_;
  std::vector<AseObject> objects_;
};

}  // namespace

Result<Model> parse_ase(const base::SourceText& source) { return AseParser(source).run(); }

}  // namespace d3map::assets
