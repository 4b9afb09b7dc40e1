#include "d3cull/camera_options.hpp"

#include <cmath>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/suggest.hpp"
#include "scene/typed_text.hpp"

namespace d3map::tools {
namespace {

using Complaint = std::optional<std::string>;

std::optional<double> parse_aspect(std::string_view text) {
  const std::size_t divider = text.find_first_of(":/x");
  const std::optional<double> width = base::whole_number(text.substr(0, divider));
  const std::optional<double> height =
      divider == std::string_view::npos ? 1 : base::whole_number(text.substr(divider + 1));
  if (!width || !height || *width <= 0 || *height <= 0 || !std::isnormal(*width / *height)) return std::nullopt;
  return *width / *height;
}

}  // namespace

Result<Entity> named_entity(const Map& map, const std::string& name) {
  if (const std::optional<Entity> entity = scene::entity_typed(map, name)) return *entity;
  base::Suggestion suggestion(name);
  for (const Entity entity : map.entities())
    if (!entity.name().empty()) suggestion.offer(entity.name());
  const std::string hint = suggestion.best() ? "; did you mean " + base::in_quotes(*suggestion.best()) + "?" : "";
  return Error{.message = "no entity is named " + base::in_quotes(name) + hint, .path = map.path()};
}

void CameraOptions::add_to(CommandLine& command_line) {
  const auto read_viewpos = [this](const std::string& line) -> Complaint {
    viewpos = spatial::parse_viewpos(line);
    return viewpos ? Complaint() : "needs what getviewpos prints, such as \"(128 -64 68) 90\"";
  };
  const auto read_aspect = [this](const std::string& text) -> Complaint {
    const std::optional<double> parsed = parse_aspect(text);
    aspect = parsed.value_or(aspect);
    return parsed ? Complaint() : "needs a positive number or a ratio such as 16:9";
  };
  command_line.group("Camera (default: the eye of the player start)");
  command_line.option("--eye", "\"X Y Z\"", eye, "Where the camera is");
  command_line.option("--from", "NAME", from, "Look from this entity, the way it faces");
  command_line.option("--viewpos", "LINE", read_viewpos, "Look as the game's getviewpos or setviewpos line says");
  command_line.option("--angles", "\"PITCH YAW ROLL\"", angles, "In degrees; positive pitch looks down, yaw 0 is +X");
  command_line.option("--look-at", "\"X Y Z\"", look_at, "Turn towards this point");
  command_line.option("--fov", "DEG", fov, "Horizontal field of view (default: the game's at this aspect)");
  command_line.option("--aspect", "W:H", read_aspect, "Width over height (default: 16:9)");
  command_line.option("--near", "N", near_distance, "Distance of the near plane (default: 3)");
  command_line.option("--far", "F", far_distance, "Distance of the far plane (default: beyond the world)");
  command_line.exclusive({"--eye", "--from", "--viewpos"});
  command_line.exclusive({"--angles", "--look-at"});
}

std::optional<std::string> CameraOptions::complaint() const {
  if (fov && (*fov <= 0 || *fov >= 180)) return "--fov must be between 0 and 180 degrees";
  if (*near_distance < 0) return "--near must not be negative";
  if (*far_distance <= *near_distance) return "--far must be greater than --near";
  return std::nullopt;
}

Camera CameraOptions::lens(Profile profile) const {
  return {.fov = fov.value_or(spatial::default_fov(profile, aspect)),
          .aspect = aspect,
          .near_distance = *near_distance,
          .far_distance = *far_distance};
}

Result<Camera> CameraOptions::camera(const Map& map, const Scene& scene) const {
  spatial::Viewpoint view;
  if (eye) {
    view.eye = *eye;
  } else if (viewpos) {
    view = *viewpos;
  } else if (from) {
    const Result<Entity> entity = named_entity(map, *from);
    if (!entity) return entity.error();
    view = spatial::view_from(*entity, scene.bounds(*entity), scene.to_world(*entity));
  } else if (const std::optional<Entity> start = spatial::player_start(map)) {
    view = spatial::view_from(*start, {});
  } else {
    return Error{.message = "there is no player start to look from: give --eye, --from or --viewpos",
                 .path = map.path()};
  }
  if (look_at == view.eye) return Error{.message = "--look-at is the camera's own position", .path = map.path()};
  return aimed(view, map.profile());
}

Camera CameraOptions::aimed(const spatial::Viewpoint& view, Profile profile) const {
  Camera camera = lens(profile);
  camera.position = view.eye;
  camera.set_angles(angles ? Angles{angles->x, angles->y, angles->z} : view.angles);
  if (look_at) camera.look_at(*look_at);
  return camera;
}

}  // namespace d3map::tools
