#include "convert/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "convert/comments.hpp"
#include "convert/map_transform.hpp"
#include "format/sidecar.hpp"
#include "format/writer.hpp"
#include "mesh/gltf.hpp"
#include "mesh/obj.hpp"

namespace d3map::convert {
namespace {

namespace fs = std::filesystem;
using format::Notation;

std::string_view name_of(Target target) { return target_names.at(static_cast<std::size_t>(target)); }

Status rewrite(Map& map, const assets::Game& game, const Conversion& conversion, format::Remarks& remarks) {
  if (!conversion.materials.empty()) {
    const Result<std::size_t> changed = replace_materials(map, conversion.materials);
    if (!changed) return changed.error();
    remarks.add(format::Weight::note, fmt::format("faces and patches given another material: {}", *changed));
  }
  if (!conversion.classnames.empty()) {
    const Result<std::size_t> changed = replace_classnames(map, conversion.classnames);
    if (!changed) return changed.error();
    remarks.add(format::Weight::note, fmt::format("entities given another classname: {}", *changed));
  }
  if (conversion.motion == Transform()) return success;
  const bool keeps_syntax = !conversion.target || conversion.target == Target::json;
  if (Status changed = keeps_syntax ? success : classic_to_valve(map, game, remarks); !changed) return changed;
  return transform_map(map, game, conversion.motion, remarks);
}

std::shared_ptr<mesh::ImageStore> store_for(const Conversion& conversion) {
  return conversion.images ? conversion.images : std::make_shared<mesh::ImageStore>();
}

void export_editor_images(const Map& map, const assets::Game& game, const Conversion& conversion,
                          const fs::path& file_name, format::Remarks& remarks, format::Output& output) {
  if (file_name.empty() && conversion.texture_folder.empty())
    return remarks.add(format::Weight::loss, "the images are left out, as they cannot go to standard output");
  const fs::path folder = conversion.texture_folder.empty() ? "textures" : conversion.texture_folder;
  output.images = mesh::editor_images(map, game, folder, *store_for(conversion), remarks);
}

Status export_mesh(const Map& map, const assets::Game& game, const Conversion& conversion, Target target,
                   const fs::path& file_name, format::Remarks& remarks, format::Output& output) {
  const bool is_gltf = target != Target::obj;
  Result<mesh::MeshModel> model = mesh::build_mesh_model(map, game,
                                                         {.tools = conversion.tool_materials,
                                                          .texture_size = conversion.printing.texture_size,
                                                          .collision = conversion.collision && is_gltf,
                                                          .visible_only = conversion.visible_only,
                                                          .lifts_decals = conversion.lifts_decals,
                                                          .at_pivots = is_gltf,
                                                          .dressed = conversion.textures && is_gltf},
                                                         remarks);
  if (!model) return model.error();
  mesh::Textures textures;
  if (target == Target::obj && file_name.empty()) {
    remarks.add(format::Weight::loss, "the .mtl file is left out, as it cannot go to standard output");
  } else if (conversion.textures) {
    const bool shared = !conversion.texture_folder.empty();
    const mesh::TextureOptions options{.folder = shared ? conversion.texture_folder : file_name.stem() += "_textures",
                                       .shared = shared,
                                       .only_color = !is_gltf,
                                       .decals_lifted = conversion.lifts_decals};
    textures = mesh::load_textures(*model, game, options, *store_for(conversion), remarks);
  }
  if (target == Target::obj) return mesh::write_obj(*model, std::move(textures), file_name, output);
  return mesh::write_gltf(std::move(*model), game, std::move(textures),
                          target == Target::glb ? mesh::GltfContainer::binary : mesh::GltfContainer::json, file_name,
                          output);
}

/// Nothing if the map is to keep its text.
std::optional<MapForm> form_for(const Map& map, const Conversion& conversion) {
  if (!conversion.target)
    return conversion.normalize ? std::optional(MapForm{format::notation_of(map), format::dialect_of(map), true})
                                : std::nullopt;
  if (conversion.target == Target::json) return MapForm{Notation::json, format::dialect_of(map), true};
  if (conversion.target == Target::mapx) return MapForm{Notation::mapx};
  return MapForm{Notation::text, format::dialect_named(name_of(*conversion.target)).value()};
}

std::string own_bytes(const Map& map, format::NodeComments comments) {
  if (comments == format::NodeComments::numbered || format::notation_of(map) != Notation::text) return map_bytes(map);
  return scene::source(map).encode(without_numbering(format::map_text(map)));
}

fs::path sidecar_name(fs::path file_name) { return file_name.replace_extension(format::sidecar_extension); }

/// Takes layers and groups from wherever the input has them to wherever the output can.
class EditorDataCarrier {
 public:
  EditorDataCarrier(const Map& map, const std::optional<level::SideFile>& file, format::Remarks& remarks)
      : map_(map), file_(file), remarks_(remarks) {
    if (format::notation_of(map) != Notation::text) {
      data_ = format::embedded_editor_data(map);
    } else if (file) {
      sidecar_ = format::parse_sidecar(file->bytes.view(), file->path);
      if (*sidecar_) data_ = format::editor_data(**sidecar_, map);
      if (const std::optional<Error> misfit = *sidecar_ ? format::misfit(**sidecar_, map) : std::nullopt)
        remarks.add(format::Weight::note, *misfit);
    }
  }

  const format::EditorData& data() const { return data_; }

  /// After the map has been converted.
  void finish(Notation notation, const fs::path& file_name, format::Output& output) {
    const bool has_side_file =
        notation == Notation::text && base::ends_ignoring_case(base::path_text(file_name), ".map");
    const auto write = [&](std::string bytes) {
      output.companions.push_back({sidecar_name(file_name), {std::move(bytes)}});
    };
    if (has_side_file && sidecar_ && !format::is_restructured(map_)) return write(std::string(file_->bytes.view()));
    if (sidecar_ && !*sidecar_) {
      Error error = sidecar_->error();
      error.message = "layers and groups left out, as the side file cannot be read: " + error.message;
      return remarks_.add(format::Weight::loss, std::move(error));
    }
    const bool has_data = data_.layers.size() > 1 || !data_.groups.empty() || !data_.sets.empty();
    if (has_side_file && sidecar_ && format::misfit(**sidecar_, map_)) {
      remarks_.add(format::Weight::loss, "layers and groups left out, as the side file does not fit the map");
    } else if (has_side_file && sidecar_) {
      write(format::remapped(**sidecar_, map_));
    } else if (has_side_file && (has_data || !data_.layers.empty() || !data_.properties.empty())) {
      write(format::sidecar_text(data_, map_));
    } else if (notation == Notation::text && has_data) {
      remarks_.add(format::Weight::loss,
                   fmt::format("layers, groups and sets left out, as only a file named .map has a side file: {}",
                               data_.layers.size() + data_.groups.size() + data_.sets.size()));
    }
  }

 private:
  const Map& map_;
  const std::optional<level::SideFile>& file_;
  format::Remarks& remarks_;
  std::optional<Result<format::Sidecar>> sidecar_;
  format::EditorData data_;
};

void export_map(Map& map, const assets::Game& game, const std::optional<level::SideFile>& sidecar,
                const Conversion& conversion, const fs::path& file_name, format::Remarks& remarks,
                format::Output& output) {
  const std::optional<MapForm> form = form_for(map, conversion);
  if (!form) {
    output.write(own_bytes(map, conversion.printing.comments));
    if (sidecar && base::ends_ignoring_case(base::path_text(file_name), ".map"))
      output.companions.push_back({sidecar_name(file_name), {std::string(sidecar->bytes.view())}});
    const bool rewritten = scene::revision(map) > 0 || conversion.printing.comments != format::NodeComments::numbered;
    if (sidecar && output.companions.empty() && rewritten)
      EditorDataCarrier(map, sidecar, remarks).finish(format::notation_of(map), file_name, output);
    return;
  }
  EditorDataCarrier editor(map, sidecar, remarks);
  convert_map(map, game, editor.data(), *form, conversion.printing, remarks, output);
  editor.finish(form->notation, file_name, output);
}

}  // namespace

std::optional<Target> target_named(std::string_view name) {
  const auto index = std::ranges::find(target_names, name) - target_names.begin();
  return index == std::ssize(target_names) ? std::nullopt : std::optional(static_cast<Target>(index));
}

fs::path renamed_for(Target target, fs::path path) {
  const std::string old = base::to_lower(base::path_text(path.extension()));
  const std::string text = old.starts_with(".pfb") ? ".pfb" : ".map";
  const std::string extension = is_dialect(target)       ? text
                                : target == Target::mapx ? text + 'x'
                                                         : fmt::format(".{}", name_of(target));
  return extension == old || (old == ".reg" && is_dialect(target)) ? path : path.replace_extension(extension);
}

Result<Converted> convert(Map map, const assets::Game& game, const std::optional<level::SideFile>& sidecar,
                          const Conversion& conversion, const fs::path& file_name, format::Sink sink) {
  format::Remarks remarks(map);
  if (const Status rewritten = rewrite(map, game, conversion, remarks); !rewritten) return rewritten.error();
  format::Output output{std::move(sink)};
  if (!conversion.target || !is_mesh(*conversion.target)) {
    if (conversion.textures && conversion.target == Target::trenchbroom)
      export_editor_images(map, game, conversion, file_name, remarks, output);
    export_map(map, game, sidecar, conversion, file_name, remarks, output);
  } else if (const Status done = export_mesh(map, game, conversion, *conversion.target, file_name, remarks, output);
             !done) {
    Error error = done.error();
    error.path = map.path();
    return error;
  }
  std::vector<format::Remark> all = remarks.all();
  if (!all.empty() && all.front().weight == format::Weight::refusal) return all.front().text;
  return Converted{std::move(output), std::move(all)};
}

}  // namespace d3map::convert
