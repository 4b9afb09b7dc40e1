#include "scene/numbering.hpp"
#include "scene/storage.hpp"

namespace d3map {
namespace {

std::optional<Node> child_at(Node parent, std::size_t index) {
  if (index >= parent.child_count()) return std::nullopt;
  const scene::Storage& storage = scene::Access::storage(parent);
  const scene::Numbering& table = scene::numbering(storage);
  return scene::Access::node(storage, table.children[table.children_begin[parent.id()] + index]);
}

}  // namespace

void scene::walk_from(Walker& walker, const Path& path) {
  if (walker.pre(path))
    for (const Node child : path.top().children())
      walk_from(walker, path.size() == 1 ? Path(path[0], child) : Path(path[0], path[1], child));
  walker.post(path);
}

Map::Map() : Map(std::make_unique<scene::Storage>(std::make_unique<base::SourceText>(base::Bytes("Version 2\n"), ""))) {
  storage_->version = 2;
}

Map::Map(std::unique_ptr<scene::Storage> storage) : storage_(std::move(storage)) {}
Map::Map(Map&&) noexcept = default;
Map& Map::operator=(Map&&) noexcept = default;
Map::~Map() = default;

const std::string& Map::path() const { return storage_->source->path(); }
std::optional<double> Map::version() const { return storage_->version; }
Profile Map::profile() const { return storage_->profile; }

void Map::set_profile(Profile profile) {
  if (std::exchange(storage_->profile, profile) != profile) storage_->journal.push_back(scene::root_id);
}

Node Map::root() const { return scene::Access::node(*storage_, scene::root_id); }

std::size_t Map::node_count() const {
  std::size_t count = 1;
  for (const Entity entity : entities()) count += 1 + entity.child_count();
  return count;
}

std::size_t Map::level_count() const {
  for (const Entity entity : entities())
    if (entity.child_count() > 0) return 3;
  return root().child_count() > 0 ? 2 : 1;
}

std::optional<Entity> Map::entity(std::size_t index) const {
  const std::optional<Node> child = child_at(root(), index);
  return child ? child->as<Entity>() : std::nullopt;
}

std::optional<Primitive> Map::primitive(std::size_t entity, std::size_t index) const {
  const std::optional<Node> parent = child_at(root(), entity);
  const std::optional<Node> child = parent ? child_at(*parent, index) : std::nullopt;
  return child ? child->as<Primitive>() : std::nullopt;
}

std::optional<Entity> Map::entity_named(std::string_view name) const {
  const auto& names = storage_->names.get([this] {
    std::unordered_map<std::string_view, scene::NodeId> table(root().child_count());
    for (const Entity each : entities())
      if (const std::string_view its_name = each.name(); !its_name.empty()) table.emplace(its_name, each.id());
    return table;
  });
  const auto found = names.find(name);
  return found == names.end() ? std::nullopt : scene::node_with_id(*this, found->second).as<Entity>();
}

std::optional<Instance> Map::find(const Path& path) const {
  if (path[0] != root()) return std::nullopt;
  std::optional<Instance> instance = path.top().instance();
  return instance && instance->path == path ? instance : std::nullopt;
}

void Map::walk(Walker& walker, Node start) const {
  if (const std::optional<Instance> instance = start.instance(); instance && instance->path[0] == root())
    scene::walk_from(walker, instance->path);
}

}  // namespace d3map
