// Edits that bring text of another map into this one, byte for byte. The other map must outlive this one, and have its
// dialect and line ends.
#pragma once

#include "scene/storage.hpp"

namespace d3map::merge {

/// Appends the entity with its keys, but without its primitives.
Entity graft_entity(Map& map, Entity foreign);

/// Gives the entity a key of the foreign one: in place of its own, or else after the key that it follows there.
Status graft_key(Map& map, Entity entity, Entity foreign, std::size_t index);

/// Appends the primitive to the entity.
Primitive graft_primitive(Map& map, Entity entity, Primitive foreign);

/// The primitive keeps its place in the file, and the comments around it.
void graft_text(Map& map, Primitive primitive, Primitive foreign);

/// Has the primitive's text read as if it followed this `origin`.
void set_file_origin(Map& map, Primitive primitive, const Vec3& origin);

/// Makes the node the last child of its parent.
void move_to_end(Map& map, Node node);

}  // namespace d3map::merge
