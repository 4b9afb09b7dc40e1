#include <algorithm>
#include <array>
#include <unordered_map>

#include "assets/entity_class.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/vector_text.hpp"
#include "base/words.hpp"
#include "lint/naming.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

enum class Type : std::uint8_t { text, boolean, number, vector, color, matrix };

struct TypedKeys {
  Type type;
  /// Without the number that some of them end in.
  std::string_view keys;
  /// The words are so common that a mod's class may mean something else by them.
  bool core_classes_only = false;
};

constexpr auto typed_keys = std::to_array<TypedKeys>({
    {Type::vector,
     "origin light_origin light_radius light_center light_target light_up light_right light_start light_end mins maxs"},
    {Type::vector, "size angles", true},
    {Type::color, "_color"},
    {Type::matrix, "rotation light_rotation"},
    {Type::number, "angle shaderparm s_volume s_mindistance s_maxdistance s_shakes move_time accel_time decel_time"},
    {Type::number, "wait random delay random_delay speed time lip health levels count movedir", true},
    {Type::boolean,
     "noshadows nospecular nodiffuse noclipmodel hide solid start_off s_looping s_omni s_global s_occlusion "
     "s_waitfortrigger s_unclamped not_easy not_medium not_hard not_multiplayer diff_0_nospawn diff_1_nospawn "
     "diff_2_nospawn frobable"},
    {Type::boolean, "parallel inline toggle start_open", true},
});

class KeyTypes {
 public:
  KeyTypes() {
    for (const TypedKeys& group : typed_keys)
      for (const std::string_view key : base::split_words(group.keys)) by_name_.emplace(key, &group);
  }

  Type of(const Spawn& spawn, const KeyValue& pair) const {
    const bool numbered = base::starts_ignoring_case(pair.key, "shaderparm");
    const auto found = by_name_.find(numbered ? without_number(pair.key) : pair.key);
    if (found != by_name_.end() && (!found->second->core_classes_only || spawn.core != nullptr))
      return found->second->type;
    return spawn.def == nullptr || base::is_list_of_numbers(pair.value) ? Type::text : declared(*spawn.def, pair.key);
  }

 private:
  static Type declared(const assets::EntityClass& def, std::string_view key) {
    constexpr auto declarations = std::to_array<std::pair<std::string_view, Type>>({{"editor_bool ", Type::boolean},
                                                                                    {"editor_int ", Type::number},
                                                                                    {"editor_float ", Type::number},
                                                                                    {"editor_vector ", Type::vector}});
    for (const auto& [prefix, type] : declarations)
      if (def.find(std::string(prefix).append(key))) return type;
    return Type::text;
  }

  std::unordered_map<std::string_view, const TypedKeys*, base::HashIgnoringCase, base::SameIgnoringCase> by_name_;
};

bool is_well_formed(std::string_view value, Type type) {
  std::array<double, 10> numbers{};
  const std::size_t count = base::take_numbers(value, numbers);
  if (!base::trim(value).empty()) return false;
  if (type == Type::color) return count == 3 || count == 4;
  return count == (type == Type::matrix ? 9 : type == Type::vector ? 3 : 1);
}

std::string complaint(const KeyValue& pair, Type type) {
  const auto worded = [&](std::string_view needed, const std::string& read) {
    const bool comma = pair.value.find(',') != std::string_view::npos;
    return fmt::format("{} needs {}{}; the game reads {} as {}", base::in_quotes(pair.key), needed,
                       comma ? ", without commas" : "", base::in_quotes(pair.value), read);
  };
  if (type == Type::boolean) return worded("0 or 1", base::leading_integer(pair.value) != 0 ? "1" : "0");
  if (type == Type::number) return worded("a number", base::format_number(base::leading_number(pair.value)));
  if (type == Type::matrix) return worded("nine numbers", base::format_rotation(base::parse_rotation(pair.value)));
  return worded("three numbers", base::format_vector(base::parse_vector(pair.value)));
}

void check_value_malformed(const LevelState& level, Findings& out) {
  const KeyTypes types;
  for (const Spawn& spawn : level.spawns()) {
    for (const KeyValue& pair : spawn.entity.keys()) {
      if (pair.value.empty() || pair.value == "-") continue;
      const Type type = types.of(spawn, pair);
      if (type != Type::text && !is_well_formed(pair.value, type)) out.add(spawn.entity, pair, complaint(pair, type));
    }
  }
}

void check_bounds_inverted(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns()) {
    const std::optional<std::string_view> mins = spawn.find("mins"), size = spawn.find("size");
    if ((!mins && !size) || spawn.modes == 0 || spawn.flag("noclipmodel") || !spawn.value("clipmodel").empty())
      continue;
    const std::optional<std::string_view> maxs = spawn.find("maxs");
    Draft* finding = nullptr;
    if (mins && maxs) {
      if (Box{base::parse_vector(*mins), base::parse_vector(*maxs)}.empty())
        finding =
            &out.add(spawn.entity, "mins",
                     fmt::format("\"mins\" {} lies above \"maxs\" {}", base::in_quotes(*mins), base::in_quotes(*maxs)));
    } else if (size && Box{Vec3(0), base::parse_vector(*size)}.empty()) {
      finding = &out.add(spawn.entity, "size", fmt::format("\"size\" {} is negative", base::in_quotes(*size)));
    }
    // The def that is not there may give it another clip model.
    if (finding != nullptr && !is_plain(spawn)) finding->severity = Severity::warning;
  }
}

/// The largest element of RᵀR - I.
double distortion(const Mat3& axes) {
  double worst = 0;
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j <= i; ++j) {
      const double product = axes[0][i] * axes[0][j] + axes[1][i] * axes[1][j] + axes[2][i] * axes[2][j];
      worst = std::max(worst, std::abs(product - (i == j ? 1 : 0)));
    }
  return worst;
}

void check_rotation_invalid(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns()) {
    const bool is_baked = facts::bakes_scaled_rotations(level.profile());
    if (is_baked && spawn.classname == "func_static") continue;
    const std::string_view rotation = spawn.entity.value("rotation");
    if (rotation.empty()) continue;
    if (distortion(base::parse_rotation(rotation)) > 0.001 && is_well_formed(rotation, Type::matrix))
      out.add(spawn.entity, "rotation",
              is_baked ? "\"rotation\" also scales or shears, of which dmap warns for any class but func_static"
                       : "\"rotation\" also scales or shears")
          .cause = "rotation";
  }
}

}  // namespace

Rules value_rules() {
  return {
      {.id = "value-malformed",
       .summary = "A vector, matrix, number or boolean that does not parse",
       .why = "The game silently reads as far as it can and takes 0 for the rest, so `1,5 2 3` is 1 0 0 and `true` is "
              "false. The keys that are checked are the engine's own and those that an entityDef declares with "
              "`editor_bool`, `editor_int`, `editor_float` or `editor_vector`.",
       .remedy = "Write plain numbers with decimal points and spaces between them, and 1 or 0 for yes or no.",
       .check = check_value_malformed},
      {.id = "bounds-inverted",
       .severity = Severity::error,
       .summary = "mins above maxs, or a negative size",
       .why = "The game stops when it makes the clip model. Entities with `noclipmodel` or a `clipmodel` are not "
              "flagged.",
       .remedy = "Put the smaller number of each axis in \"mins\", and keep \"size\" positive.",
       .check = check_bounds_inverted},
      {.id = "rotation-invalid",
       .summary = "A rotation that scales or shears",
       .why = "The model is drawn distorted, and its collision may not follow. The Dark Mod scales the model and its "
              "collision alike, but its dmap warns unless the class is `func_static`, which is not flagged there. "
              "Mirroring is fine.",
       .remedy = "Reset the rotation, and scale the model itself.",
       .check = check_rotation_invalid},
  };
}

}  // namespace d3map::lint
