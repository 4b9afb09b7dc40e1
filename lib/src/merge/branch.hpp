// What one side has done to the base.
//
// A primitive is judged apart from the motion of its entity: as if that still stood where the base has it. So one
// side may move an entity while the other edits its primitives.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "diff/content.hpp"
#include "diff/pairing.hpp"

namespace d3map::merge {

/// What became of one of the base's facets, of a patch's surface or of a mesh's polygon.
struct SurfaceEdit {
  /// Its index in the new content. Nothing if it is gone.
  std::optional<std::size_t> index;
  bool material = false;
  bool alignment = false;
  bool flags = false;
  /// The texture went along when the primitive moved.
  bool locked = false;

  bool any() const { return material || alignment || flags; }
};

struct PrimitiveEdit {
  enum class Form : std::uint8_t {
    same,
    /// By more than rounding, but too little for d3diff. It is kept unless the other side has done more.
    nudged,
    moved,
    reshaped,
  };

  Form form = Form::same;
  bool reparented = false;
  /// Of a move.
  Transform motion;
  /// From the new primitive's local space to the world in which it is judged.
  Transform frame;
  diff::Content before;
  diff::Content after;
  /// One for each of `before.materials`.
  std::vector<SurfaceEdit> surfaces;

  bool changes_form() const { return form >= Form::moved; }
  bool retextures() const;
  bool matters() const { return changes_form() || reparented || retextures(); }
};

class Branch {
 public:
  Branch(const Map& base, const Map& side);

  /// The same node in the other of the two maps.
  template <typename T>
  std::optional<T> partner(T node) const {
    const std::optional<Node> found = pairing_.partner(node);
    return found ? found->as<T>() : std::nullopt;
  }
  /// These take the side's nodes. Null for a primitive that is new or exactly as it was.
  const PrimitiveEdit* edit(Primitive primitive) const;
  /// From an entity's local space to the base's, if only its pivot has moved.
  Transform pivot_shift(Entity entity) const;
  /// From an entity's local space to the world in which its primitives are judged.
  Transform frame(Entity entity) const;
  /// The primitives that are new, or have a new form or a new entity, in file order.
  const std::vector<Primitive>& arrivals() const { return arrivals_; }
  /// From now on the primitive counts as new, and its partner as removed.
  void disown(Primitive primitive);

 private:
  PrimitiveEdit analyse(Primitive primitive, const Transform& base_placement, const Transform& placement,
                        const Transform& frame, geometry::BrushShaper& shaper) const;

  diff::Pairing pairing_;
  std::unordered_map<scene::NodeId, Transform> pivot_shifts_;
  std::unordered_map<scene::NodeId, PrimitiveEdit> edits_;
  std::vector<Primitive> arrivals_;
};

/// diff::content_of() without a game: both sides count pixels alike, so any size of image will do.
diff::Content content_in(Primitive primitive, const Transform& frame, geometry::BrushShaper& shaper);

/// What follows a face's texture on its line, such as ` 0 0 0`.
std::string_view flags_text(Primitive brush, std::size_t face);
bool same_flags(std::string_view a, std::string_view b);

}  // namespace d3map::merge
