#include "support/reading.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "base/vector_text.hpp"
#include "geometry/texture_projection.hpp"

namespace d3map::test {

const std::string every_syntax = R"(Version 2
// entity 0
{
"classname" "worldspawn"
// primitive 0
{
brushDef3
{
( 1 0 0 -64 ) ( ( 0.015625 0 0.25 ) ( 0 0.03125 -1.5e-07 ) ) "textures/demo/oak" 0 0 0
( -1 0 0 0 ) ( ( 0.015625 0 0 ) ( 0 0.015625 0 ) ) "textures/demo/oak" 0 0 0
( 0 1 0 -8 ) ( ( 0.015625 0 0 ) ( 0 0.015625 0 ) ) "textures/demo/oak" 0 0 0
( 0 -1 0 0 ) ( ( 0.015625 0 0 ) ( 0 0.015625 0 ) ) "textures/demo/oak" 0 0 0
( 0 0.6 0.8 -96 ) ( ( 0.01 0.02 0.5 ) ( -0.03 0.04 0.75 ) ) "textures/demo/oak" 0 0 0
( 0 0 -1 0 ) ( ( 0.015625 0 0 ) ( 0 0.015625 0 ) ) "textures/demo/oak" 0 0 0
}
}
}
// entity 1
{
"classname" "func_static"
"name" "gate"
"model" "gate"
"origin" "100 20 -4"
// primitive 0
{
brushDef
{
( 8 0 16 ) ( 0 0 16 ) ( 0 8 16 ) ( ( 0.01 0 0.5 ) ( 0 0.02 0 ) ) textures/demo/elm 0 0 0
( 0 8 0 ) ( 0 0 0 ) ( 8 0 0 ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) textures/demo/elm 0 0 0
( 0 0 8 ) ( 0 0 0 ) ( 0 8 0 ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) textures/demo/elm 0 0 0
( 8 0 0 ) ( 0 0 0 ) ( 0 0 8 ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) textures/demo/elm 0 0 0
( 0 32 0 ) ( 32 0 0 ) ( 32 0 8 ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) textures/demo/elm 0 0 0
}
}
// primitive 1
{
( 8 0 16 ) ( 0 0 16 ) ( 0 8 16 ) demo/ash 4 0 90 0.5 0.25 0 0 0
( 0 8 0 ) ( 0 0 0 ) ( 8 0 0 ) demo/ash 0 0 0 1 1 0 0 0
( 0 0 8 ) ( 0 0 0 ) ( 0 8 0 ) demo/ash 0 0 0 1 1 0 0 0
( 8 0 0 ) ( 0 0 0 ) ( 0 0 8 ) demo/ash 0 0 0 1 1 0 0 0
( 0 32 0 ) ( 24 0 0 ) ( 24 0 8 ) demo/ash 3 5 30 1 -2 0 0 0
}
// primitive 2
{
( 8 0 16 ) ( 0 0 16 ) ( 0 8 16 ) demo/yew [ 1 0 0 4 ] [ 0 -1 0 2 ] 0 0.5 0.25 0 0 0
( 0 8 0 ) ( 0 0 0 ) ( 8 0 0 ) demo/yew [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 0 0 0
( 0 0 8 ) ( 0 0 0 ) ( 0 8 0 ) demo/yew [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1 0 0 0
( 8 0 0 ) ( 0 0 0 ) ( 0 0 8 ) demo/yew [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1 0 0 0
( 0 32 0 ) ( 32 0 0 ) ( 32 0 8 ) demo/yew [ 0.6 0.8 0 1 ] [ 0 0 -1 7 ] 0 -1 2 0 0 0
}
// primitive 3
{
patchDef2
{
"textures/demo/moss"
( 3 3 0 0 0 )
(
( ( 100 0 97 0 0 ) ( 100 4 97 0 0.5 ) ( 100 8 97 0 1 ) )
( ( 132 0 99 0.5 0 ) ( 132 4 99 0.5 0.5 ) ( 132 8 99 0.5 1 ) )
( ( 164 0 97 1 0 ) ( 164 4 97 1 0.5 ) ( 164 8 97 1 1 ) )
)
}
}
// primitive 4
{
patchDef3
{
"textures/demo/moss"
( 3 3 4 2 0 0 0 )
(
( ( 0 0 0 0 0 ) ( 0 4 0 0 0.5 ) ( 0 8 0 0 1 ) )
( ( 32 0 32 0.5 0 ) ( 32 4 32 0.5 0.5 ) ( 32 8 32 0.5 1 ) )
( ( 64 0 0 1 0 ) ( 64 4 0 1 0.5 ) ( 64 8 0 1 1 ) )
)
}
}
// primitive 5
{
meshDef
{
( 3 1 0 0 0 )
(
( 0 0 0 0 0 0 0 1 )
( 0 8 0 0 1 0 0 1 )
( 8 0 0 1 0 0 0 1 )
)
(
"textures/demo/fir2" 3 = 0 1 2
)
}
}
}
// entity 2
{
"classname" "light"
"name" "lamp"
"origin" "1 2 3"
}
)";

format::Reading reading_of(std::string_view text, std::size_t section_bytes) {
  return format::read_leniently(base::Bytes(text), "test.map", section_bytes);
}

std::string describe(const Map& map) {
  using base::format_vector;
  std::string text;
  const auto add_vertices = [&](const std::vector<Vertex>& vertices) {
    for (const auto& [position, uv] : vertices)
      text += fmt::format("  {} {} {}\n", format_vector(position), uv.x, uv.y);
  };
  for (const Entity entity : map.entities()) {
    text += "entity\n";
    for (const auto& [key, value] : entity.keys()) text += fmt::format(" {}={}\n", key, value);
    for (const Primitive primitive : entity.primitives()) {
      text += fmt::format(" {}\n", to_string(primitive.kind()));
      if (const std::optional<Brush> brush = primitive.as<Brush>()) {
        for (const Face face : brush->faces()) {
          const auto [s, t, offset] = geometry::local_projection(face);
          text += fmt::format("  {} {} {} {} {} {} {}\n", face.material(), format_vector(face.plane().normal),
                              face.plane().d, format_vector(s), format_vector(t), offset.x, offset.y);
        }
      } else if (const std::optional<Patch> patch = primitive.as<Patch>()) {
        text += fmt::format("  {} {}x{}\n", patch->material(), patch->width(), patch->height());
        add_vertices(patch->control_points());
      } else {
        add_vertices(primitive.as<Mesh>()->vertices());
        for (const Mesh::Polygon& polygon : primitive.as<Mesh>()->polygons())
          for (const std::uint32_t index : polygon.indices) text += fmt::format("  {} {}\n", polygon.material, index);
      }
    }
  }
  return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  if (text.find(from) == std::string::npos) throw std::runtime_error("the text has no " + std::string(from));
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace d3map::test
