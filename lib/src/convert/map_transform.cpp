#include "convert/map_transform.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <numbers>

#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "convert/entity_conversion.hpp"
#include "format/primitive_editor.hpp"
#include "format/printer.hpp"
#include "game/effective_keys.hpp"
#include "game/origin_materials.hpp"
#include "game/spawn.hpp"
#include "geometry/pivot.hpp"
#include "geometry/primitive_transform.hpp"
#include "geometry/shapes.hpp"
#include "geometry/surfaces.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"
#include "scene/storage.hpp"
#include "world/world.hpp"

namespace d3map::convert {
namespace {

Vec3 fine(const Vec3& v) { return {base::rounded(v.x, 9), base::rounded(v.y, 9), base::rounded(v.z, 9)}; }
Mat3 fine(const Mat3& axes) { return {fine(axes[0]), fine(axes[1]), fine(axes[2])}; }

/// The angle, from 0 to 360, if the axes are turned about Z and no more.
std::optional<double> yaw_of(const Mat3& axes) {
  const double yaw = base::rounded(std::fmod(to_angles(axes).yaw + 360, 360), 9);
  const Mat3 difference = to_axes({.yaw = yaw}) - axes;
  if (glm::length(difference[0]) + glm::length(difference[1]) + glm::length(difference[2]) > 1e-8) return std::nullopt;
  return yaw;
}

Status give_valve_faces(Map& map, Brush brush, mesh::ImageSizes& sizes, format::Remarks& remarks) {
  const Vec3 origin = scene::record(brush).file_origin;
  std::string text;
  format::text_printer(format::Dialect::valve, format::NodeComments::none)
      ->primitive(text, {}, converted_brush(brush, scene::Syntax::brush_valve, {origin, origin}, sizes, remarks));
  format::PrimitiveEditor editor(brush);
  editor.replace(scene::record(brush).text, std::move(text));
  return editor.apply(map);
}

class EntityMover {
 public:
  EntityMover(Map& map, const game::Spawn& spawn, const Transform& motion, format::Remarks& remarks)
      : map_(map), spawn_(spawn), entity_(spawn.entity), motion_(motion), turn_(motion.axes), remarks_(remarks) {}

  Status move() {
    const bool is_world = scene::is_worldspawn(entity_), merged = scene::is_merged_into_world(entity_);
    const Vec3 origin = scene::origin_of(entity_);
    // Without an origin, a turned brush entity turns about the world's, which is about to move.
    const bool needs_origin = entity_.child_count() > 0
                                  ? !merged && entity_.placement().axes != Mat3(1) &&
                                        !geometry::pivot_of(entity_, game::origin_materials(spawn_.classes->game()))
                                  : entity_.find("model").has_value() || is_light();
    if (!is_world && needs_origin && !entity_.find("origin")) set("origin", "0 0 0");
    const bool placed =
        !is_world && entity_.find("origin") && (!merged || origin != Vec3(0)) && entity_.placement().origin == origin;
    if (placed) {
      move_primitives({.axes = turn_, .origin = Vec3(0)}, fine(motion_(origin)));
      set_vector("origin", motion_(origin));
    } else {
      move_primitives(motion_, std::nullopt);
    }
    if (const auto position = entity_.find("light_origin"))
      set_vector("light_origin", motion_(base::parse_vector(*position)));
    move_splines();
    move_conversation_places();
    if (turn_ != Mat3(1) && !is_world && !merged && (placed || entity_.child_count() > 0)) turn_keys();
    return status_;
  }

 private:
  bool is_light() const { return base::same_ignoring_case(entity_.classname(), "light"); }

  void keep(Status status) {
    if (status_) status_ = std::move(status);
  }
  void set(std::string_view key, std::string_view value) { keep(map_.set_key(entity_, key, value)); }
  void set_vector(std::string_view key, const Vec3& value) {
    if (fine(value) != base::parse_vector(entity_.value(key))) set(key, base::format_vector(fine(value)));
  }

  void move_primitives(const Transform& local, const std::optional<Vec3>& new_origin) {
    std::vector<std::pair<Primitive, Vec3>> file_origins;
    bool origin_read = false;
    scene::Access::storage(map_).for_each_item(
        entity_.id(),
        [&](std::size_t key) { origin_read |= base::same_ignoring_case(entity_.keys()[key].key, "origin"); },
        [&](scene::NodeId id) {
          const Primitive primitive = *scene::node_with_id(map_, id).as<Primitive>();
          file_origins.emplace_back(primitive,
                                    origin_read && new_origin ? *new_origin : scene::record(primitive).file_origin);
        });
    for (const auto& [primitive, file_origin] : file_origins)
      keep(geometry::transform_primitive(map_, primitive, local, file_origin));
  }

  /// `N ( x y z x y z ... )`, in the world. The engine reads the first such key, and editors read two by name.
  void move_splines() {
    bool first = true;
    for (const auto& [key, value] : game::distinct_keys(entity_.keys())) {
      if (!base::starts_ignoring_case(key, "curve_")) continue;
      const bool is_read = std::exchange(first, false) || base::same_ignoring_case(key, "curve_Nurbs") ||
                           base::same_ignoring_case(key, "curve_CatmullRomSpline");
      const std::size_t open = value.find('(');
      if (!is_read || open == std::string_view::npos) continue;
      std::string text(value.substr(0, open + 1));
      std::string_view rest = value.substr(open + 1);
      for (std::array<double, 3> p{}; base::take_numbers(rest, p) == p.size();)
        text += ' ' + base::format_vector(fine(motion_(Vec3(p[0], p[1], p[2]))));
      set(key, text + " )");
    }
  }

  /// The Dark Mod's WalkToPosition, LookAtPosition and TurnToPosition.
  void move_conversation_places() {
    constexpr std::string_view type = "type";
    for (const auto& [key, value] : game::distinct_keys(entity_.keys())) {
      if (!base::matches_glob(key, "conv_*_cmd_*_type") || !base::ends_ignoring_case(value, "Position")) continue;
      const std::string place = std::string(key.substr(0, key.size() - type.size())) + "arg_1";
      if (const auto position = entity_.find(place)) set_vector(place, motion_(base::parse_vector(*position)));
    }
  }

  bool is_path() const {
    return spawn_.seems_a("idPathCorner") || spawn_.class_matches("path_*") || spawn_.is_a("tdmPathGuard");
  }
  /// Whether the game reads `angle` itself, whatever `rotation` says.
  bool reads_angle() const {
    return is_path() || spawn_.is_a("tdmFuncShooter") || spawn_.class_matches("*func_shooter");
  }

  /// For a key that holds a direction in the world as degrees about Z.
  void turn_yaw(std::string_view key, double before) {
    const std::optional<double> yaw = yaw_of(turn_);
    if (!yaw) return remarks_.count(format::Weight::loss, "entities with an angle that can only turn about Z", entity_);
    set(key, base::format_number(base::rounded(std::fmod(std::fmod(before + *yaw, 360) + 360, 360), 9)));
  }

  /// An AI turns at a path node only if that has an `angle`, so none may be added. `path_turn` takes 0 for none.
  void turn_heading(const Mat3& axes) {
    const bool is_optional = is_path() && !spawn_.inherits("path_turn");
    if (spawn_.find("angle") || !is_optional) turn_yaw("angle", spawn_.number("angle", 0));
    if (entity_.find("rotation")) set("rotation", base::format_rotation(fine(turn_ * axes)));
  }

  /// `rotate` is added to the entity's angles. Those of a brush entity stay as they are, as its primitives are turned.
  void turn_swing(const Mat3& axes, bool shows_primitives) {
    const Vec3 angles = spawn_.vector("rotate");
    const bool tips = angles.x != 0 || angles.z != 0;
    if (angles == Vec3(0) || (yaw_of(turn_) && !(tips && shows_primitives))) return;
    // Roll, pitch and yaw are turns about X, Y and Z.
    const Vec3 before(angles.z, angles.x, angles.y), after = fine(turn_ * before);
    const auto is_axial = [](const Vec3& v) {
      return (v.x == 0 ? 1 : 0) + (v.y == 0 ? 1 : 0) + (v.z == 0 ? 1 : 0) == 2;
    };
    if (shows_primitives && axes == Mat3(1) && is_axial(before) && is_axial(after))
      return set_vector("rotate", {after.y, after.z, after.x});
    remarks_.count(format::Weight::loss, "movers whose rotate key still turns them about the old axes", entity_);
  }

  /// Bobbers, rotaters and pendulums know only the axes that their keys can name.
  void count_fixed_axis(bool shows_primitives) {
    const bool swings = spawn_.seems_a("idPendulum"), bobs = spawn_.seems_a("idBobber");
    if (!bobs && !(shows_primitives && (swings || spawn_.seems_a("idRotater")))) return;
    const bool is_level = swings || spawn_.flag("x_axis") || spawn_.flag("y_axis");
    if (is_level || !yaw_of(turn_))
      remarks_.count(format::Weight::loss, "bobbers, rotaters and pendulums that keep their old axis", entity_);
  }

  void turn_keys() {
    const std::optional<Entity> lender = map_.entity_named(entity_.value("model"));
    const bool shows_primitives = entity_.child_count() > 0 || (lender && lender->child_count() > 0);
    const bool angle_is_travel = base::same_ignoring_case(entity_.classname(), "func_door") && !entity_.find("movedir");
    const Mat3 axes = scene::orientation_of(entity_);
    if (const auto light_axes = entity_.find("light_rotation"); light_axes || (is_light() && shows_primitives))
      set("light_rotation",
          base::format_rotation(fine(turn_ * (light_axes ? base::parse_rotation(*light_axes) : axes))));
    // The engine takes these along the world's axes, however the entity is turned.
    for (const std::string_view key : {"translate", "uniform", "init_velocity", "init_avelocity", "impulse_dir_open",
                                       "impulse_dir_close", "forward_direction"})
      if (entity_.find(key)) turn_vector(key);
    if (spawn_.find("sit_down_angle")) turn_yaw("sit_down_angle", spawn_.number("sit_down_angle", 0));
    if (base::leading_integer(entity_.value("parallel")) != 0 && entity_.find("light_center"))
      turn_vector("light_center");
    if (angle_is_travel || entity_.find("movedir")) turn_travel(angle_is_travel ? "angle" : "movedir");
    turn_swing(axes, shows_primitives);
    count_fixed_axis(shows_primitives);
    if (reads_angle()) return turn_heading(axes);
    if (angle_is_travel && !shows_primitives)
      remarks_.count(format::Weight::loss, "model doors left unturned, as the engine turns none without a movedir",
                     entity_);
    if (!angle_is_travel) orient(axes, shows_primitives ? turn_ * axes * glm::transpose(turn_) : turn_ * axes);
  }

  void turn_vector(std::string_view key) { set_vector(key, turn_ * base::parse_vector(entity_.value(key))); }

  /// A yaw, or -1 for up and -2 for down.
  void turn_travel(std::string_view key) {
    const double angle = base::leading_number(entity_.value(key));
    const Vec3 before = angle == -1 ? Vec3(0, 0, 1) : angle == -2 ? Vec3(0, 0, -1) : to_axes({.yaw = angle})[0];
    const Vec3 after = turn_ * before, rough = fine(after);
    if (rough == fine(before)) return;
    if (std::abs(rough.z) == 1) return set(key, rough.z > 0 ? "-1" : "-2");
    if (rough.z != 0)
      remarks_.count(format::Weight::loss, "doors that would have to slide at a slant, and slide level", entity_);
    const double degrees = std::atan2(after.y, after.x) * 180 / std::numbers::pi;
    set(key, base::format_number(base::rounded(std::fmod(degrees + 360, 360), 9)));
  }

  /// Sets the key that the engine goes by, or else the plainest one that can hold the axes.
  void orient(const Mat3& before, const Mat3& after) {
    if (fine(after) == fine(before)) return;
    if (!entity_.find("rotation") && facts::reads_angles_keys(scene::profile_of(entity_)) && entity_.find("angles")) {
      const Angles angles = to_angles(after);
      return set_vector("angles", {angles.pitch, angles.yaw, angles.roll});
    }
    const std::optional<double> yaw = yaw_of(after);
    const bool by_angle = yaw && !entity_.find("rotation") && (entity_.find("angle") || !is_light());
    if (by_angle) return set("angle", base::format_number(*yaw));
    set("rotation", base::format_rotation(fine(after)));
  }

  Map& map_;
  const game::Spawn& spawn_;
  Entity entity_;
  const Transform& motion_;
  Mat3 turn_;
  format::Remarks& remarks_;
  Status status_ = success;
};

void count_leaving_world(const Map& map, const Transform& motion, format::Remarks& remarks) {
  const Box world{Vec3(-geometry::world_limit), Vec3(geometry::world_limit)};
  const auto fits = [&](const Box& box) { return box.empty() || (world.contains(box.min) && world.contains(box.max)); };
  std::vector<Transform> placements(scene::id_limit(map));
  for (const Entity entity : map.entities()) placements[entity.id()] = entity.placement();
  const std::vector<Primitive> primitives = scene::all_primitives(map);
  base::parallel_ranges(primitives.size(), 256, [&](std::size_t begin, std::size_t end) {
    geometry::BrushShaper shaper;
    for (const Primitive primitive : std::span(primitives).subspan(begin, end - begin)) {
      const Transform& placement = placements[primitive.entity().id()];
      if (!fits(geometry::primitive_bounds(primitive, motion * placement, shaper)) &&
          fits(geometry::primitive_bounds(primitive, placement, shaper)))
        remarks.count(format::Weight::loss, "primitives moved out of the engine's world, which ends at 131072",
                      primitive);
    }
  });
}

struct Sealing {
  bool sealed = false;
  std::optional<Entity> leaking;
};

Sealing sealing_of(const Map& map, const assets::Game& game) {
  const geometry::Shapes shapes(map);
  const world::World world(shapes, game);
  if (world.sealed() || world.leaks().empty()) return {.sealed = world.sealed()};
  return {.leaking = world.leaks().front().entity};
}

}  // namespace

Status classic_to_valve(Map& map, const assets::Game& game, format::Remarks& remarks) {
  mesh::ImageSizes sizes(game, std::nullopt);
  for (const Entity entity : map.entities()) {
    for (const Brush brush : entity.brushes()) {
      if (scene::record(brush).syntax != scene::Syntax::brush_classic) continue;
      if (Status changed = give_valve_faces(map, brush, sizes, remarks); !changed) return changed;
    }
  }
  return success;
}

Status transform_map(Map& map, const assets::Game& game, const Transform& motion, format::Remarks& remarks) {
  count_leaving_world(map, motion, remarks);
  const bool was_sealed = sealing_of(map, game).sealed;
  const game::Classes classes(&game);
  for (const Entity entity : map.entities()) {
    const game::Spawn spawn = classes.spawn(entity);
    if (Status moved = EntityMover(map, spawn, motion, remarks).move(); !moved) return moved;
  }
  // dmap's verdict depends on which way planes face, and on where its grid cuts the map.
  if (const std::optional<Entity> leaking = was_sealed ? sealing_of(map, game).leaking : std::nullopt)
    remarks.count(format::Weight::loss,
                  "leaks that the map did not have before it was moved, as from an origin on the outside of a wall",
                  *leaking);
  return success;
}

}  // namespace d3map::convert
