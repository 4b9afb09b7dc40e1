#include "d3convert/arguments.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/os.hpp"
#include "common/texture_size.hpp"
#include "mesh/image_store.hpp"

namespace d3map::tools {
namespace {

using Complaint = std::optional<std::string>;

Complaint read_turn(std::string_view text, std::optional<Angles>& turn) {
  std::array<double, 3> degrees{};
  const std::size_t count = base::take_numbers(text, degrees);
  if ((count != 1 && count != 3) || !base::trim(text).empty()) return "expected degrees about Z, or \"PITCH YAW ROLL\"";
  turn = count == 1 ? Angles{.yaw = degrees[0]} : Angles{degrees[0], degrees[1], degrees[2]};
  return std::nullopt;
}

Status read_replacements(std::string_view option, const std::vector<std::string>& rules,
                         const std::vector<std::string>& tables, convert::Replacements& replacements) {
  for (const std::string& rule : rules)
    if (const Status added = replacements.add_rule(rule); !added)
      return Error{.message = fmt::format("{} {}: {}", option, base::in_quotes(rule), added.error().message)};
  for (const std::string& table : tables) {
    const Result<base::Bytes> bytes = base::read_file(table);
    if (!bytes) return bytes.error();
    if (Status added = replacements.add_table(bytes->view(), table); !added) return added;
  }
  return success;
}

}  // namespace

void ConvertArguments::add_to(CommandLine& command_line) {
  convert::Conversion& conversion = options_.conversion;
  const std::string targets = "doom3, quake4, bfg, valve, trenchbroom, quake3, mapx, json, gltf, glb or obj";
  command_line.group("Conversion");
  command_line.option(
      "--to,--format", "FORMAT",
      [&conversion, targets](const std::string& name) {
        conversion.target = convert::target_named(name);
        return conversion.target ? Complaint() : "expected " + targets;
      },
      targets + " (default: as it is)");
  add_texture_size_option(command_line, conversion.printing.texture_size);
  command_line.flag("--strict", options_.strict, "Write nothing for a map that would lose something, and exit with 1");

  command_line.group("Exports");
  command_line.flag("--textures", conversion.textures,
                    "For meshes and trenchbroom: bring the materials' images along as PNG");
  command_line.option(
      "--texture-folder", "FOLDER",
      [this](const std::string& text) {
        options_.texture_folder = text;
        options_.conversion.textures = true;
        return text.empty() ? "expected a folder" : Complaint();
      },
      "The same, into one folder that all maps share");
  command_line.flag("--collision", conversion.collision,
                    "For glTF: add what blocks, and triggers and water, for Godot");
  command_line.flag("--visible-only", conversion.visible_only,
                    "For meshes: leave out faces that are buried or face the void");
  command_line.flag("--lift-decals", conversion.lifts_decals, "For meshes: move decals a quarter unit off their walls");
  command_line.flag("--tool-materials", tool_materials_, "For meshes: keep caulk, clip, triggers and the like");

  command_line.group("Rewrites");
  command_line.flag("--normalize", conversion.normalize, "Print the map anew in DarkRadiant's layout");
  command_line.flag("--no-numbering", no_numbering_, "Leave out the // entity N and // primitive N comments");
  command_line.option("--replace-material", "OLD=NEW", material_rules_, "Each * in OLD fills a * in NEW (repeatable)");
  command_line.option("--material-table", "FILE", material_tables_, "The same from a file, with OLD,NEW on each line");
  command_line.option("--replace-classname", "OLD=NEW", classname_rules_, "As --replace-material, for classnames");
  command_line.option("--classname-table", "FILE", classname_tables_, "As --material-table, for classnames");
  command_line.option(
      "--rotate", "DEGREES", [this](const std::string& text) { return read_turn(text, turn_); },
      "Turn the map about Z, or by \"PITCH YAW ROLL\"; textures stay locked");
  command_line.option("--about", "\"X Y Z\"", center_, "The point to turn about (default: 0 0 0)");
  command_line.option("--translate", "\"X Y Z\"", translation_, "Move the map, after any turn; textures stay locked");

  command_line.group("Writing");
  command_line.flag("--in-place", options_.in_place, "Replace each input with its result");
  command_line.flag("--dry-run", options_.dry_run, "Convert, and list the files instead of writing them");
}

Result<convert::WriteOptions> ConvertArguments::options() const {
  convert::WriteOptions options = options_;
  convert::Conversion& conversion = options.conversion;
  const bool to_mesh = conversion.target && convert::is_mesh(*conversion.target);
  if (conversion.textures && !to_mesh && conversion.target != Target::trenchbroom)
    return Error{.message = "--textures and --texture-folder need --to gltf, glb, obj or trenchbroom"};
  if ((tool_materials_ || conversion.visible_only || conversion.lifts_decals) && !to_mesh)
    return Error{.message = "--tool-materials, --visible-only and --lift-decals need --to gltf, glb or obj"};
  if (conversion.collision && (!to_mesh || conversion.target == Target::obj))
    return Error{.message = "--collision needs --to gltf or glb"};
  conversion.images = std::make_shared<mesh::ImageStore>();
  if (center_ && !turn_) return Error{.message = "--about needs --rotate"};
  if (no_numbering_) conversion.printing.comments = format::NodeComments::none;
  if (tool_materials_) conversion.tool_materials = mesh::ToolMaterials::included;
  const Vec3 center = center_.value_or(Vec3(0));
  conversion.motion.axes = to_axes(turn_.value_or(Angles()));
  conversion.motion.origin = center - conversion.motion.axes * center + translation_.value_or(Vec3(0));
  for (const Status& read :
       {read_replacements("--replace-material", material_rules_, material_tables_, conversion.materials),
        read_replacements("--replace-classname", classname_rules_, classname_tables_, conversion.classnames)})
    if (!read) return read.error();
  return options;
}

}  // namespace d3map::tools
