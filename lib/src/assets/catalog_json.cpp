// The catalog's file format. Each type lists its fields once, in describe(), for both writing and reading.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <type_traits>

#include "assets/catalog.hpp"
#include "assets/limits.hpp"
#include "assets/search_path.hpp"
#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "base/lfs.hpp"
#include "base/numbers.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"

namespace d3map::assets {
namespace {

using Json = nlohmann::json;
using Pairs = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view format_name = "d3map-catalog";

std::span<const std::string_view> words_for(Coverage /*type*/) {
  static constexpr std::array<std::string_view, 3> words{"opaque", "perforated", "translucent"};
  return words;
}

std::span<const std::string_view> words_for(Hull /*type*/) {
  static constexpr std::array<std::string_view, 5> words{"unknown", "fit", "open", "too_complex", "empty"};
  return words;
}

std::span<const std::string_view> words_for(LightKind /*type*/) {
  static constexpr std::array<std::string_view, 4> words{"plain", "ambient", "blend", "fog"};
  return words;
}

std::span<const std::string_view> words_for(doomscript::DeclarationKind /*type*/) {
  static constexpr std::array<std::string_view, 6> words{"namespace", "object",   "variable",
                                                         "field",     "function", "event"};
  return words;
}

// `field(name, value, usual)`: a field that has its usual value is left out of the file.

void describe(Error& error, auto& field) {
  field("message", error.message);
  field("path", error.path);
  field("line", error.line);
  field("column", error.column);
}

void describe_asset(Asset& asset, auto& field) {
  field("name", asset.name);
  field("file", asset.file);
  field("fault", asset.fault);
}

void describe(ClassDef& def, auto& field) {
  describe_asset(def, field);
  field("parents", def.parents);
  field("keys", def.keys);
}

void describe(Material& material, auto& field) {
  describe_asset(material, field);
  field("contents", material.contents.bits, Contents::bit(Content::solid) | Contents::bit(Content::opaque));
  field("coverage", material.coverage);
  field("drawn", material.drawn, true);
  field("casts_shadows", material.casts_shadows, true);
  field("decal", material.decal);
  field("two_sided", material.two_sided);
  field("mirror", material.mirror);
  field("collision", material.collision);
  field("light", material.light);
  field("diffuse_image", material.diffuse_image);
  field("editor_image", material.editor_image, material.diffuse_image);
  field("images", material.images);
}

void describe(ModelDef& def, auto& field) {
  describe_asset(def, field);
  field("parent", def.parent);
  field("mesh", def.mesh);
  field("skin", def.skin);
  field("offset", def.offset);
  field("animation_names", def.animation_names);
}

void describe(Skin& skin, auto& field) {
  describe_asset(skin, field);
  field("replacements", skin.replacements);
}

void describe(Sound& sound, auto& field) {
  describe_asset(sound, field);
  field("min_distance", sound.min_distance, Sound{}.min_distance);
  field("max_distance", sound.max_distance, Sound{}.max_distance);
  field("samples", sound.samples);
}

void describe(Particle& particle, auto& field) { describe_asset(particle, field); }

void describe(Plain& plain, auto& field) { describe_asset(plain, field); }

void describe(doomscript::Parameter& parameter, auto& field) {
  field("type", parameter.type);
  field("name", parameter.name);
}

void describe(doomscript::Declaration& declaration, auto& field) {
  field("kind", declaration.kind, doomscript::DeclarationKind::function);
  field("scope", declaration.scope);
  field("name", declaration.name);
  field("type", declaration.type);
  field("parameters", declaration.parameters);
}

void describe(Surface& surface, auto& field) {
  field("material", surface.material);
  field("triangles", surface.triangle_count);
}

void describe(Model& model, auto& field) {
  field("file", model.file);
  field("fault", model.fault);
  field("min", model.bounds.min, Box{}.min);
  field("max", model.bounds.max, Box{}.max);
  field("surfaces", model.surfaces);
  field("joints", model.joints);
  field("hull", model.hull);
}

void describe(ImageSize& size, auto& field) {
  field("width", size.width);
  field("height", size.height);
}

void describe(CatalogFile& file, auto& field) {
  field("path", file.path);
  field("windows_only", file.windows_only);
  field("image", file.image_size);
}

void describe_lists(auto& catalog, auto& list) {
  list("classes", catalog.classes);
  list("materials", catalog.materials);
  list("model_defs", catalog.model_defs);
  list("skins", catalog.skins);
  list("sounds", catalog.sounds);
  list("particles", catalog.particles);
  list("models", catalog.models);
  list("files", catalog.files);
  if (!catalog.scripts) return;
  for (const PlainList& plain : plain_lists) list(plain.name, catalog.*plain.member);
  list("strings", catalog.strings);
  list("script_symbols", catalog.scripts->symbols);
  list("script_macros", catalog.scripts->default_macros);
  list("startup_macros", catalog.scripts->startup_macros);
}

/// Writes by hand, since one asset goes on each line and the order of the fields is ours.
class Writer {
 public:
  std::string text;

  template <typename T>
  void operator()(std::string_view name, const T& value, const T& usual = T{}) {
    if (!(value == usual)) write_field(name, value);
  }
  template <typename T>
  void operator()(std::string_view name, const std::vector<T>& list) {
    if (!list.empty()) write_field(name, list);
  }
  template <typename T>
  void operator()(std::string_view name, const std::optional<T>& value) {
    if (value) write_field(name, *value);
  }

  void write(const std::string& value) { text += Json(base::to_valid_utf8(value)).dump(); }
  void write(const Vec3& value) { write(std::vector<double>{value.x, value.y, value.z}); }
  void write(const Pairs::value_type& pair) { write(std::vector<std::string>{pair.first, pair.second}); }
  template <typename T>
  void write(const std::vector<T>& list) {
    text += '[';
    for (const T& item : list) {
      if (&item != list.data()) text += ',';
      write(item);
    }
    text += ']';
  }
  template <typename T>
  void write(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      text += value ? "true" : "false";
    } else if constexpr (std::is_integral_v<T>) {
      text += std::to_string(value);
    } else if constexpr (std::is_floating_point_v<T>) {
      text += Json(value).dump();
    } else if constexpr (std::is_enum_v<T>) {
      write(std::string(words_for(value)[static_cast<std::size_t>(value)]));
    } else {
      T copy = value;
      text += '{';
      describe(copy, *this);
      text += '}';
    }
  }

 private:
  template <typename T>
  void write_field(std::string_view name, const T& value) {
    text.append(text.ends_with('{') ? "\"" : ",\"").append(name).append("\":");
    write(value);
  }
};

/// Throws if a value has the wrong type. Fields that it does not know are passed over.
class Reader {
 public:
  explicit Reader(const Json& object) : object_(object) {
    if (!object.is_object()) throw std::invalid_argument("an entry is not an object");
  }

  template <typename T>
  void operator()(const char* name, T& value, const T& usual = T{}) const {
    const auto found = object_.find(name);
    if (found == object_.end()) {
      value = usual;
    } else {
      read(*found, value);
    }
  }

  static void read(const Json& json, std::string& value) { json.get_to(value); }
  static void read(const Json& json, Vec3& value) {
    for (int axis = 0; axis < 3; ++axis) json.at(static_cast<std::size_t>(axis)).get_to(value[axis]);
  }
  static void read(const Json& json, Pairs::value_type& pair) {
    json.at(0).get_to(pair.first);
    json.at(1).get_to(pair.second);
  }
  template <typename T>
  static void read(const Json& json, std::optional<T>& value) {
    read(json, value.emplace());
  }
  template <typename T>
  static void read(const Json& json, std::vector<T>& list) {
    for (const Json& item : json.get_ref<const Json::array_t&>()) read(item, list.emplace_back());
  }
  template <typename T>
  static void read(const Json& json, T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>) {
      json.get_to(value);
    } else if constexpr (std::is_integral_v<T>) {
      if (!json.is_number_unsigned()) throw std::invalid_argument("a count is not a whole number");
      json.get_to(value);
    } else if constexpr (std::is_enum_v<T>) {
      const auto words = words_for(value);
      const auto found = std::ranges::find(words, json.get<std::string>());
      if (found == words.end()) throw std::invalid_argument(base::in_quotes(json.get<std::string>()) + " is unknown");
      value = static_cast<T>(found - words.begin());
    } else {
      const Reader fields(json);
      describe(value, fields);
    }
  }

 private:
  const Json& object_;
};

Error not_a_catalog(const std::string& path) {
  return {.message = "this is not a catalog; d3index writes one", .path = path};
}

Result<Catalog> read_document(const Json& document, const std::string& path) {
  if (!document.is_object() || document.value("format", "") != format_name) return not_a_catalog(path);
  const double version = document.at("schema").get<double>();
  if (version != 1 && version != Catalog::latest_version)
    return Error{.message = "the catalog has version " + base::format_number(version) +
                            ", but this d3map reads up to version " + std::to_string(Catalog::latest_version) +
                            "; update d3map, or run its d3index",
                 .path = path};
  const std::optional<Profile> profile = profile_named(document.at("profile").get<std::string>());
  if (!profile) throw std::invalid_argument("its profile is unknown");

  Catalog catalog{.version = static_cast<int>(version),
                  .profile = *profile,
                  .shortfall = document.at("shortfall").get<std::string>()};
  if (catalog.version > 1) catalog.scripts.emplace().is_complete = document.at("scripts_complete").get<bool>();
  // Without a list, everything of its kind would be reported as missing.
  const auto read_list = [&](const char* name, auto& list) { Reader::read(document.at(name), list); };
  describe_lists(catalog, read_list);
  for (const CatalogFile& file : catalog.files)
    if (file.image_size && (file.image_size->width == 0 || file.image_size->height == 0))
      throw std::invalid_argument("the image " + base::in_quotes(file.path) + " has no size");
  for (Model& model : catalog.models) model.name = file_key(model.file);
  std::ranges::sort(catalog.models, {}, &Model::name);
  return catalog;
}

/// Where the text passes a limit, or null. Parsed JSON takes up to a hundred times the memory of its text.
const char* find_excess(std::string_view json) {
  std::size_t depth = 0, objects = 0, values = 0;
  bool in_string = false, escaped = false;
  for (const char& c : json) {
    if (in_string) {
      in_string = escaped || c != '"';
      escaped = !escaped && c == '\\';
      continue;
    }
    in_string = c == '"';
    if (c == '{' && ++objects > limits::catalog_objects) return &c;
    if ((c == ',' || c == '[') && ++values > limits::catalog_values) return &c;
    if ((c == '{' || c == '[') && ++depth > limits::catalog_nesting) return &c;
    if ((c == '}' || c == ']') && depth > 0) --depth;
  }
  return nullptr;
}

Result<Catalog> parse_source(const base::SourceText& source) {
  const auto damaged = [&](const char* at, const std::string& cause) {
    return source.error_at(at, "the catalog is damaged (" + cause + "); make it again with d3index");
  };
  if (base::is_lfs_pointer(source.text())) return base::lfs_error("catalog", source.path());
  if (!base::trim({source.start(), source.text().data() + source.text().size()}).starts_with('{'))
    return not_a_catalog(source.path());
  if (const char* at = find_excess(source.text())) return damaged(at, "it is larger or deeper than that of any game");
  try {
    return read_document(Json::parse(source.text()), source.path());
  } catch (const Json::parse_error& error) {
    const std::size_t offset = std::min(std::max<std::size_t>(error.byte, 1) - 1, source.text().size());
    return damaged(source.text().data() + offset, "this is not valid JSON");
  } catch (const Json::exception&) {
    return damaged(nullptr, "a field is missing or has the wrong type");
  } catch (const std::invalid_argument& error) {
    return damaged(nullptr, error.what());
  }
}

}  // namespace

std::string to_json(const Catalog& catalog) {
  Writer writer;
  writer.text = "{\n\"schema\": " + std::to_string(catalog.version) + ",\n\"format\": \"" + std::string(format_name) +
                "\",\n\"profile\": \"" + std::string(to_string(catalog.profile)) + "\",\n\"shortfall\": ";
  writer.write(catalog.shortfall);
  if (catalog.scripts) {
    writer.text += ",\n\"scripts_complete\": ";
    writer.write(catalog.scripts->is_complete);
  }
  const auto write_list = [&](std::string_view name, const auto& list) {
    writer.text.append(",\n\"").append(name).append("\": [");
    for (const auto& item : list) {
      writer.text += &item == list.data() ? "\n" : ",\n";
      writer.write(item);
    }
    writer.text += "\n]";
  };
  describe_lists(catalog, write_list);
  return std::move(writer.text) + "\n}\n";
}

Result<Catalog> parse_catalog(std::string_view text, const std::string& path) {
  return parse_source({base::Bytes(text), path});
}

Result<Catalog> read_catalog(const std::filesystem::path& path) {
  Result<base::Bytes> bytes = base::read_file(path);
  if (!bytes) return bytes.error();
  return parse_source({*std::move(bytes), base::path_text(path)});
}

}  // namespace d3map::assets
