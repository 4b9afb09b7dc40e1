// How a Game turns a `model` value into a mesh.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "assets/catalog.hpp"
#include "assets/file_kinds.hpp"
#include "assets/game_state.hpp"
#include "assets/limits.hpp"
#include "assets/model_parsers.hpp"
#include "base/escape.hpp"
#include "base/profile_facts.hpp"

namespace d3map::assets {
namespace {

const ModelDef* def_named_by(const Game& game, std::string_view value) {
  if (facts::takes_dotted_models_for_files(game.profile()) && value.find('.') != std::string_view::npos) return nullptr;
  return game.model_def(value);
}

const GameFile* file_named_by(const Game& game, std::string_view value) {
  const GameFile* named = is_model_path(value, game.profile()) ? game.file(value) : nullptr;
  if (named != nullptr || !facts::swaps_ase_and_lwo(game.profile())) return named;
  // The engine replaces only an extension in lower case.
  const std::string stem(value.substr(0, value.rfind('.')));
  if (value.ends_with(".ase")) return game.file(stem + ".lwo");
  return value.ends_with(".lwo") ? game.file(stem + ".ase") : nullptr;
}

ModelDef with_inherited(const Game& game, const ModelDef& def) {
  ModelDef merged = def;
  const ModelDef* ancestor = &def;
  for (std::size_t depth = 0; depth < limits::ancestors && !ancestor->parent.empty(); ++depth) {
    ancestor = game.model_def(ancestor->parent);
    if (ancestor == nullptr) break;
    if (merged.mesh.empty()) merged.mesh = ancestor->mesh;
    if (merged.skin.empty()) merged.skin = ancestor->skin;
    if (!merged.offset) merged.offset = ancestor->offset;
  }
  return merged;
}

void shift(Model& model, const Vec3& offset) {
  model.bounds = {model.bounds.min + offset, model.bounds.max + offset};
  for (Surface& surface : model.surfaces)
    for (Vec3& position : surface.positions) position += offset;
}

std::size_t bytes_of(const Model& model) {
  std::size_t bytes = 0;
  for (const Surface& surface : model.surfaces)
    bytes += sizeof(Surface) + surface.material.size() + std::span(surface.positions).size_bytes() +
             std::span(surface.texture_coordinates).size_bytes() + std::span(surface.triangles).size_bytes();
  for (const std::string& joint : model.joints) bytes += sizeof(std::string) + joint.size();
  return bytes;
}

}  // namespace

Model Game::State::load_model(const GameFile& file) {
  const std::string name = file_key(file.path);
  if (file.location.empty()) {
    const std::vector<Model>& models = sources.catalog->models;
    const auto found = std::ranges::lower_bound(models, name, {}, &Model::name);
    return found != models.end() && found->name == name ? *found : Model{{name, file.path}};
  }
  Result<base::Bytes> bytes = search_path().read(file);
  Result<Model> model = bytes ? parse_model(*std::move(bytes), file.path) : bytes.error();
  if (!model) return {{name, file.path, model.error()}};
  model->name = name;
  model->file = file.path;
  return *std::move(model);
}

Model Game::State::keep_model(const std::string& name, base::FunctionRef<Model()> make) {
  if (model_bytes > sources.most_model_bytes) return {{name}};
  Model model = make();
  model_bytes += bytes_of(model);
  return model;
}

const Model* Game::model(std::string_view value) const {
  const auto in_file = [&](const GameFile* file) -> const Model* {
    if (file == nullptr) return nullptr;
    return &state_->model_files.get(file->path, [&] {
      return state_->keep_model(file_key(file->path), [&] { return state_->load_model(*file); });
    });
  };
  const ModelDef* def = def_named_by(*this, value);
  if (def == nullptr) return in_file(file_named_by(*this, value));

  const auto pose = [&] {
    const ModelDef merged = with_inherited(*this, *def);
    const Model* mesh = in_file(file_named_by(*this, merged.mesh));
    Model posed = mesh != nullptr ? *mesh : Model{{.file = def->file, .fault = def->fault}};
    if (mesh == nullptr && !merged.mesh.empty() && is_whole())
      posed.fault = Error{.message = "its mesh " + base::in_quotes(merged.mesh) + " does not exist", .path = def->file};
    posed.name = def->name;
    posed.skin = merged.skin;
    shift(posed, merged.offset.value_or(Vec3{0}));
    return posed;
  };
  return &state_->model_defs.get(def->name, [&] { return state_->keep_model(def->name, pose); });
}

Status Game::status() const {
  if (state_->model_bytes <= state_->sources.most_model_bytes) return success;
  return Error{.message = fmt::format("the models in use take more memory than the limit of {} MiB",
                                      state_->sources.most_model_bytes >> 20)};
}

bool Game::has_model(std::string_view value) const {
  if (def_named_by(*this, value) != nullptr) return true;
  return base::ends_ignoring_case(value, ".prt") ? particle(value) != nullptr : file_named_by(*this, value) != nullptr;
}

}  // namespace d3map::assets
