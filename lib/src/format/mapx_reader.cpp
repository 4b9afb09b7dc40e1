#include <fmt/format.h>

#include <cmath>
#include <pugixml.hpp>

#include "base/escape.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "format/diagnosis.hpp"
#include "format/lexer.hpp"
#include "format/translation.hpp"

namespace d3map::format {
namespace {

using Element = pugi::xml_node;

class MapxReader {
 public:
  MapxReader(std::string_view file, Translation& translation) : file_(file), translation_(translation) {}

  void read() {
    // Taken for UTF-8 whatever it declares, so that strings keep their bytes and offsets are those of the file.
    const pugi::xml_parse_result parsed =
        document_.load_buffer(file_.data(), file_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (const std::size_t marker = file_.find("\n<<<<<<<"); !parsed && marker != std::string_view::npos)
      throw SyntaxError{&file_[marker + 1], *known_cause(file_, &file_[marker + 1])};
    if (!parsed)
      throw SyntaxError{file_.data() + parsed.offset,
                        base::trim(file_).ends_with("</map>")
                            ? "malformed XML: " + base::to_lower(parsed.description())
                            : "malformed XML without a closing </map>: the map is truncated"};
    const Element map = document_.document_element();
    if (std::string_view(map.name()) != "map" || std::string_view(map.attribute("format").value()) != "portable")
      fail(map, "this XML is not a DarkRadiant map: it lacks <map format=\"portable\">");
    if (integer(map, "version") != 1) fail(map, "only version 1 of DarkRadiant's portable format can be read");
    translation_.start(Dialect::doom3);
    editor_data(map);
    for (const Element child : map.children("entity")) entity(child);
  }

 private:
  const char* place(Element element) const {
    return file_.data() + std::max<std::ptrdiff_t>(element.offset_debug() - 1, 0);
  }
  [[noreturn]] void fail(Element element, std::string message) const {
    throw SyntaxError{place(element), std::move(message)};
  }

  Element child(Element parent, const char* name) const {
    const Element found = parent.child(name);
    if (found.empty()) fail(parent, fmt::format("<{}> lacks its <{}>", parent.name(), name));
    return found;
  }
  std::string_view text(Element element, const char* name) const {
    const pugi::xml_attribute found = element.attribute(name);
    if (found.empty()) fail(element, fmt::format("<{}> lacks the attribute {}", element.name(), name));
    return found.value();
  }
  double number(Element element, const char* name) const {
    const std::string_view written = text(element, name);
    const std::optional<double> value = base::whole_number(written);
    if (!value)
      fail(element,
           fmt::format("{}={} {}", name, base::in_quotes(written),
                       written.find(',') == std::string_view::npos ? "is not a number"
                                                                   : "has a decimal comma: numbers need a point"));
    return *value;
  }
  EditorId integer(Element element, const char* name, double least = -1e15, double most = 1e15) const {
    const double value = number(element, name);
    if (value != std::floor(value) || value < least || value > most)
      fail(element, fmt::format("{} must be a whole number from {} to {}, not {}", name, least, most, value));
    return static_cast<EditorId>(value);
  }
  std::size_t count(Element element, const char* name, std::size_t least, std::size_t most) const {
    return static_cast<std::size_t>(integer(element, name, static_cast<double>(least), static_cast<double>(most)));
  }
  std::string_view material(Element parent) const {
    const Element element = child(parent, "material");
    const std::string_view name = text(element, "name");
    if (name.find_first_of("\"\r\n") != std::string_view::npos)
      fail(element, "a material's name cannot hold a quote or a line end");
    return name;
  }

  void editor_data(Element map) {
    EditorData& data = translation_.editor;
    for (const Element layer : map.child("layers").children("layer"))
      data.layers.push_back({integer(layer, "id"), layer.attribute("name").value(),
                             layer.attribute("parentId").as_llong(-1), layer.attribute("active").as_bool(),
                             layer.attribute("hidden").as_bool()});
    for (const Element group : map.child("selectionGroups").children("selectionGroup"))
      data.groups.push_back({integer(group, "id"), group.attribute("name").value()});
    for (const Element set : map.child("selectionSets").children("selectionSet"))
      data.sets.push_back({integer(set, "id"), set.attribute("name").value()});
    for (const Element property : map.child("properties").children("property"))
      data.properties.emplace_back(text(property, "key"), text(property, "value"));
  }

  Membership membership(Element node) const {
    const auto ids = [&](const char* list, const char* item) {
      std::vector<EditorId> all;
      for (const Element element : node.child(list).children(item)) all.push_back(integer(element, "id"));
      return all;
    };
    Membership member{ids("layers", "layer"), ids("selectionGroups", "selectionGroup"),
                      ids("selectionSets", "selectionSet")};
    if (member.layers.empty()) member.layers = {0};
    return member;
  }

  void entity(Element element) {
    translation_.open_entity(place(element), membership(element));
    for (const Element pair : element.child("keyValues").children("keyValue"))
      translation_.key(place(pair), text(pair, "key"), text(pair, "value"));
    for (const Element primitive : element.child("primitives").children()) {
      const std::string_view kind = primitive.name();
      if (kind == "brush") {
        brush(primitive);
      } else if (kind == "patch") {
        patch(primitive);
      } else {
        fail(primitive, "expected <brush> or <patch>");
      }
    }
    translation_.close_entity();
  }

  void brush(Element element) {
    BrushData data;
    std::vector<const char*> places;
    for (const Element face : child(element, "faces").children("face")) {
      const Element plane = child(face, "plane"), matrix = child(face, "textureProjection");
      const Element flag = face.child("contentsFlag");
      places.push_back(place(face));
      data.faces.push_back(
          {.plane = {Vec3{number(plane, "x"), number(plane, "y"), number(plane, "z")}, number(plane, "d")},
           .texture = MatrixTexture{Vec3{number(matrix, "xx"), number(matrix, "yx"), number(matrix, "tx")},
                                    Vec3{number(matrix, "xy"), number(matrix, "yy"), number(matrix, "ty")}},
           .material = material(face),
           .flags = {flag.empty() ? 0 : static_cast<std::uint32_t>(integer(flag, "value"))}});
    }
    translation_.primitive(place(element), std::move(data), places, membership(element));
  }

  void patch(Element element) {
    PatchData data{material(element), count(element, "width", 1, limits::patch_side),
                   count(element, "height", 1, limits::patch_side)};
    if (element.attribute("fixedSubdivisions").as_bool())
      data.subdivisions = {count(element, "subdivisionsX", 0, limits::patch_subdivisions),
                           count(element, "subdivisionsY", 0, limits::patch_subdivisions)};
    data.points.resize(data.width * data.height);
    std::vector<bool> given(data.points.size());
    for (const Element point : child(element, "controlVertices").children("controlVertex")) {
      const std::size_t column = count(point, "column", 0, data.width - 1);
      const std::size_t index = column * data.height + count(point, "row", 0, data.height - 1);
      data.points[index] = {Vec3{number(point, "x"), number(point, "y"), number(point, "z")},
                            Vec2{number(point, "u"), number(point, "v")}};
      given[index] = true;
    }
    if (std::find(given.begin(), given.end(), false) != given.end())
      fail(element, "this patch lacks some of its control points");
    translation_.primitive(place(element), std::move(data), {}, membership(element));
  }

  std::string_view file_;
  Translation& translation_;
  pugi::xml_document document_;
};

}  // namespace

void translate_mapx(std::string_view file, Translation& translation) { MapxReader(file, translation).read(); }

}  // namespace d3map::format
