#include "lint/context.hpp"

#include <algorithm>
#include <unordered_map>

#include "assets/game.hpp"
#include "assets/lazy.hpp"
#include "base/text.hpp"
#include "format/reader.hpp"
#include "geometry/shapes.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::lint {

namespace {

/// Of the folders `prefabs` and `maps` above it the nearer decides, so a mission may be kept under either name.
bool names_fragment(const Subject& subject) {
  std::error_code ignored;
  const std::string& name = subject.reading.map.path();
  if (std::ranges::any_of(std::array{".pfb", ".reg", "_extra_ents.map"},
                          [&](std::string_view ending) { return base::ends_ignoring_case(name, ending); }))
    return true;
  const std::filesystem::path path =
      subject.file.empty() ? std::filesystem::path(name) : std::filesystem::absolute(name, ignored);
  bool in_prefabs = false;
  for (const std::filesystem::path& folder : path.lexically_normal().parent_path()) {
    if (base::same_ignoring_case(folder.string(), "prefabs")) in_prefabs = true;
    if (base::same_ignoring_case(folder.string(), "maps")) in_prefabs = false;
  }
  return in_prefabs;
}

}  // namespace

struct Context::State {
  explicit State(const Subject& subject)
      : is_fragment(names_fragment(subject)),
        shapes(subject.reading.map),
        scene(spatial::Access::scene(subject.reading.map, &subject.game)) {}

  bool is_fragment;
  geometry::Shapes shapes;
  Scene scene;
  assets::Lazy<std::vector<const assets::Material*>> materials;
  assets::Lazy<std::vector<Spawn>> spawns;
  assets::Lazy<std::unordered_map<std::string_view, const Spawn*>> names;
  /// Last, so that what it holds may refer to the members above until it is destroyed.
  assets::LazyByName<std::shared_ptr<const void>> shared;
};

Context::Context(Subject subject) : subject_(std::move(subject)), state_(std::make_unique<State>(subject_)) {}
Context::~Context() = default;

const Map& Context::map() const { return subject_.reading.map; }
const geometry::Shapes& Context::shapes() const { return state_->shapes; }
const Scene& Context::scene() const { return state_->scene; }

bool Context::is_fragment() const { return state_->is_fragment; }

std::span<const assets::Material* const> Context::materials() const {
  return state_->materials.get([this] {
    std::vector<const assets::Material*> materials;
    for (const std::string_view name : shapes().materials()) materials.push_back(&game().material(name));
    return materials;
  });
}

std::span<const Spawn> Context::spawns() const {
  return state_->spawns.get([this] { return spawns_of(map(), game()); });
}

const Spawn* Context::named(std::string_view name) const {
  const auto& names = state_->names.get([this] {
    std::unordered_map<std::string_view, const Spawn*> table(spawns().size());
    for (const Spawn& each : spawns())
      if (!each.name.empty()) table.try_emplace(each.name, &each);
    return table;
  });
  const auto found = names.find(name);
  return found == names.end() ? nullptr : found->second;
}

const void* Context::shared(std::type_index type, base::FunctionRef<std::shared_ptr<const void>()> build) const {
  return state_->shared.get(type.name(), build).get();
}

}  // namespace d3map::lint
