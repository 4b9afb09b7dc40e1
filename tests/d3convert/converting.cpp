#include "d3convert/converting.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "geometry/pivot.hpp"
#include "geometry/texture_projection.hpp"
#include "scene/numbering.hpp"
#include "support/map_text.hpp"
#include "support/matchers.hpp"

namespace d3map::test {
namespace {

const Vec2 image_size(256, 128);

std::string joined(const std::vector<std::string>& pieces) {
  return std::accumulate(pieces.begin(), pieces.end(), std::string());
}

std::vector<Primitive> shown_primitives(const Map& map) {
  std::vector<Primitive> all = scene::all_primitives(map);
  std::erase_if(all, [](Primitive each) { return each.as<Brush>() && geometry::is_origin_brush(*each.as<Brush>()); });
  return all;
}

void expect_same_face(Face before, Face after, const Transform& to_new_local) {
  EXPECT_EQ(after.material(), before.material());
  const Plane plane = Transform()(before.plane());
  EXPECT_THAT(glm::normalize(after.plane().normal), IsNear(to_new_local.axes * plane.normal, 1e-7));
  for (const Vec3& anchor : {Vec3(0), Vec3(97, 13, -41), Vec3(-29, 83, 59)}) {
    const Vec3 point = anchor - plane.distance(anchor) * plane.normal;
    EXPECT_NEAR(after.plane().distance(to_new_local(point)), 0, 1e-5);
    EXPECT_THAT(geometry::local_projection(after, image_size)(to_new_local(point)),
                IsNear(geometry::local_projection(before, image_size)(point), 1e-5));
  }
}

}  // namespace

convert::Conversion to(Target target) { return {.target = target, .printing = {.texture_size = image_size}}; }

ConvertedText converted(std::string_view text, const convert::Conversion& conversion, std::string_view sidecar) {
  std::optional<level::SideFile> file;
  if (!sidecar.empty()) file = {"in.darkradiant", base::Bytes(sidecar)};
  const convert::Converted result = *convert::convert(parsed(text), assets::Game(), file, conversion, "out.map");
  ConvertedText plain{joined(result.output.pieces)};
  if (!result.output.companions.empty()) plain.companion = joined(result.output.companions.front().pieces);
  for (const format::Remark& remark : result.remarks)
    if (remark.weight == format::Weight::loss) plain.losses += remark.text.message + '\n';
  return plain;
}

void expect_same_surfaces(const Map& before, const Map& after, const Transform& motion) {
  const std::vector<Primitive> old = shown_primitives(before), now = shown_primitives(after);
  ASSERT_EQ(now.size(), old.size());
  for (std::size_t i = 0; i < old.size(); ++i) {
    const Transform to_new_local = now[i].entity().placement().inverse() * motion * old[i].entity().placement();
    if (const std::optional<Brush> brush = old[i].as<Brush>()) {
      for (const Face face : brush->faces())
        expect_same_face(face, now[i].as<Brush>().value().face(face.index()), to_new_local);
      continue;
    }
    const std::vector<Vertex> points = old[i].as<Patch>().value().control_points();
    const std::vector<Vertex> moved = now[i].as<Patch>().value().control_points();
    for (std::size_t j = 0; j < points.size(); ++j) {
      EXPECT_THAT(moved.at(j).position, IsNear(to_new_local(points[j].position), 1e-5));
      EXPECT_THAT(moved.at(j).uv, IsNear(points[j].uv, 0));
    }
  }
}

}  // namespace d3map::test
