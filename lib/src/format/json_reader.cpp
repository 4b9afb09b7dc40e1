#include <fmt/format.h>

#include <deque>
#include <limits>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "base/limits.hpp"
#include "format/json_tree.hpp"
#include "format/translation.hpp"

namespace d3map::format {
namespace {

using scene::Syntax;

template <std::size_t Count>
std::array<double, Count> numbers(const JsonValue& array) {
  std::array<double, Count> values{};
  auto value = values.begin();
  for (const JsonValue* item : array.items(Count)) *value++ = item->number();
  return values;
}

Vec2 vec2(const JsonValue& array) {
  const auto [x, y] = numbers<2>(array);
  return {x, y};
}

Vec3 vec3(const JsonValue& array) {
  const auto [x, y, z] = numbers<3>(array);
  return {x, y, z};
}

EditorId editor_id(const JsonValue& value) { return value.integer(-1e15, 1e15); }

std::uint32_t count(const JsonValue& value, std::size_t most = std::numeric_limits<std::uint32_t>::max()) {
  return static_cast<std::uint32_t>(value.integer(0, static_cast<double>(most)));
}

/// Of an array that may be absent.
std::vector<const JsonValue*> items(const JsonValue& object, std::string_view name) {
  const JsonValue* array = object.find(name);
  return array == nullptr ? std::vector<const JsonValue*>() : array->items();
}

Membership membership(const JsonValue& node) {
  const auto ids = [&](std::string_view name) {
    std::vector<EditorId> all;
    for (const JsonValue* id : items(node, name)) all.push_back(editor_id(*id));
    return all;
  };
  Membership member{ids("layers"), ids("groups"), ids("sets")};
  if (member.layers.empty()) member.layers = {0};
  return member;
}

Syntax syntax_of(const JsonValue& face) {
  if (face.find("points") == nullptr) return Syntax::brush_planes;
  if (face.find("u") != nullptr) return Syntax::brush_valve;
  return face.find("scale") != nullptr ? Syntax::brush_classic : Syntax::brush_points;
}

FaceTexture face_texture(const JsonValue& face, Syntax syntax) {
  if (syntax == Syntax::brush_planes || syntax == Syntax::brush_points) {
    face.allow({syntax == Syntax::brush_planes ? "plane" : "points", "material", "matrix", "flags"});
    const JsonValue* matrix = face.find("matrix");
    // A repeat every 128 units, which is what editors start with.
    if (matrix == nullptr) return MatrixTexture{{1.0 / 128, 0, 0}, {0, 1.0 / 128, 0}};
    const std::vector<const JsonValue*> rows = matrix->items(2);
    return MatrixTexture{vec3(*rows[0]), vec3(*rows[1])};
  }
  const ClassicTexture pixels{vec2(face.get("shift")), face.get("angle").number(), vec2(face.get("scale"))};
  if (syntax == Syntax::brush_classic) {
    face.allow({"points", "material", "shift", "angle", "scale", "flags"});
    return pixels;
  }
  face.allow({"points", "material", "u", "v", "shift", "angle", "scale", "flags"});
  return ValveTexture{vec3(face.get("u")), vec3(face.get("v")), pixels.shift, pixels.angle, pixels.scale};
}

class JsonReader {
 public:
  explicit JsonReader(Translation& translation) : translation_(translation) {}

  void read(const JsonValue& map) {
    if (map.find("maps") != nullptr) map.fail("this JSON is a tool's report, not a map");
    if (map.find("schema") == nullptr)
      map.fail("this JSON is not a map as d3convert writes it: it lacks \"schema\": 1");
    if (const JsonValue& schema = map.get("schema"); schema.number() != json_map_version)
      schema.fail(
          fmt::format("this is version {} of the JSON map format, and only version {} can be read: update d3map",
                      schema.number(), json_map_version));
    map.allow({"$schema", "schema", "dialect", "charset", "layers", "groups", "sets", "properties", "entities"});
    const JsonValue* dialect_name = map.find("dialect");
    const std::optional<Dialect> dialect = dialect_named(dialect_name == nullptr ? "doom3" : dialect_name->string());
    if (!dialect) map.get("dialect").fail("expected doom3, quake4, bfg, valve or quake3");
    if (const JsonValue* charset = map.find("charset"); charset != nullptr && charset->string() != "utf8") {
      if (charset->string() != "latin1") charset->fail("expected utf8 or latin1");
      translation_.charset = Charset::latin1;
    }
    translation_.start(*dialect);
    editor_data(map);
    for (const JsonValue* each : map.get("entities").items()) entity(*each);
  }

 private:
  /// The bytes that the string stands for.
  std::string_view bytes(const JsonValue& value) {
    std::string_view text = value.string();
    if (text.find('\0') != std::string_view::npos) value.fail("a string in a map cannot hold a zero byte");
    if (translation_.charset == Charset::utf8) return text;
    std::string& narrow = narrowed_.emplace_back();
    while (!text.empty()) {
      const char32_t character = base::take_character(text);
      if (character > 0xFF) value.fail("this string has a character beyond the map's \"charset\", latin1");
      narrow += static_cast<char>(character);
    }
    return narrow;
  }

  std::string_view material(const JsonValue& object, bool prefix_implied) {
    const JsonValue& value = object.get("material");
    const std::string_view name = bytes(value);
    if (name.find_first_of("\"\r\n") != std::string_view::npos)
      value.fail("a material's name cannot hold a quote or a line end");
    if (prefix_implied && translation_.dialect() != Dialect::trenchbroom && !is_below_textures(name))
      value.fail("this dialect can only name materials below textures/, not " + base::in_quotes(name));
    return name;
  }

  void editor_data(const JsonValue& map) {
    EditorData& data = translation_.editor;
    for (const JsonValue* layer : items(map, "layers")) {
      layer->allow({"id", "name", "parent", "active", "hidden"});
      const auto is = [&](std::string_view name) { return layer->find(name) != nullptr && layer->get(name).boolean(); };
      const JsonValue* parent = layer->find("parent");
      data.layers.push_back({editor_id(layer->get("id")), std::string(bytes(layer->get("name"))),
                             parent == nullptr ? -1 : editor_id(*parent), is("active"), is("hidden")});
    }
    for (const auto& [name, selections] : {std::pair{"groups", &data.groups}, std::pair{"sets", &data.sets}}) {
      for (const JsonValue* selection : items(map, name)) {
        selection->allow({"id", "name"});
        selections->push_back({editor_id(selection->get("id")), std::string(bytes(selection->get("name")))});
      }
    }
    if (const JsonValue* properties = map.find("properties"))
      for (const auto& [key, value] : properties->members()) data.properties.emplace_back(bytes(key), bytes(value));
  }

  void entity(const JsonValue& object) {
    object.allow({"keys", "primitives", "layers", "groups", "sets"});
    translation_.open_entity(object.at(), membership(object));
    for (const auto& [key, value] : object.get("keys").members()) translation_.key(key.at(), bytes(key), bytes(value));
    for (const JsonValue* primitive : items(object, "primitives")) {
      const JsonValue& kind = primitive->get("kind");
      std::vector<const char*> faces;
      if (kind.string() != "brush" && kind.string() != "patch" && kind.string() != "mesh")
        kind.fail("expected brush, patch or mesh");
      const PrimitiveData data = kind.string() == "brush"   ? brush(*primitive, faces)
                                 : kind.string() == "patch" ? patch(*primitive)
                                                            : mesh(*primitive);
      translation_.primitive(primitive->at(), data, faces, membership(*primitive));
    }
    translation_.close_entity();
    narrowed_.clear();
  }

  PrimitiveData brush(const JsonValue& object, std::vector<const char*>& places) {
    object.allow({"kind", "faces", "layers", "groups", "sets"});
    BrushData data;
    for (const JsonValue* face : object.get("faces").items()) {
      if (data.faces.empty()) data.syntax = syntax_of(*face);
      if (syntax_of(*face) != data.syntax) face->fail("all faces of a brush must be given in the same way");
      places.push_back(face->at());
      FaceData& added = data.faces.emplace_back();
      added.texture = face_texture(*face, data.syntax);
      added.material =
          material(*face, data.syntax >= Syntax::brush_classic || translation_.dialect() == Dialect::quake3);
      if (data.syntax == Syntax::brush_planes) {
        const auto [a, b, c, d] = numbers<4>(face->get("plane"));
        added.plane = {{a, b, c}, d};
      } else {
        std::ranges::transform(face->get("points").items(3), added.points.begin(),
                               [](const JsonValue* p) { return vec3(*p); });
      }
      if (const JsonValue* flags = face->find("flags")) {
        if (translation_.dialect() == Dialect::quake4) flags->fail("a face has no flags in the quake4 dialect");
        std::ranges::transform(flags->items(3), added.flags.begin(),
                               [](const JsonValue* flag) { return count(*flag); });
      }
    }
    return data;
  }

  PrimitiveData patch(const JsonValue& object) {
    object.allow({"kind", "material", "subdivisions", "points", "layers", "groups", "sets"});
    const std::vector<const JsonValue*> rows = object.get("points").items();
    PatchData data{material(object, !has_version(translation_.dialect())), rows.size(),
                   rows.empty() ? 0 : rows.front()->items().size()};
    if (const JsonValue* subdivisions = object.find("subdivisions")) {
      const std::vector<const JsonValue*> both = subdivisions->items(2);
      data.subdivisions = {count(*both[0], limits::patch_subdivisions), count(*both[1], limits::patch_subdivisions)};
    }
    for (const JsonValue* row : rows) {
      for (const JsonValue* point : row->items(data.height)) {
        const auto [x, y, z, s, t] = numbers<5>(*point);
        data.points.push_back({{x, y, z}, {s, t}});
      }
    }
    return data;
  }

  PrimitiveData mesh(const JsonValue& object) {
    object.allow({"kind", "vertices", "polygons", "layers", "groups", "sets"});
    if (translation_.dialect() == Dialect::quake3) object.fail("the quake3 dialect has no meshes");
    MeshData data;
    for (const JsonValue* vertex : object.get("vertices").items()) {
      const auto [x, y, z, s, t, nx, ny, nz] = numbers<8>(*vertex);
      data.vertices.push_back({{x, y, z}, {s, t}});
      data.normals.emplace_back(nx, ny, nz);
    }
    for (const JsonValue* polygon : object.get("polygons").items()) {
      polygon->allow({"material", "indices"});
      data.polygons.push_back({material(*polygon, false)});
      for (const JsonValue* index : polygon->get("indices").items())
        data.polygons.back().indices.push_back(count(*index));
    }
    return data;
  }

  Translation& translation_;
  std::deque<std::string> narrowed_;
};

}  // namespace

void translate_json(std::string_view file, Translation& translation) {
  const JsonTree tree(file);
  JsonReader(translation).read(tree.root());
}

}  // namespace d3map::format
