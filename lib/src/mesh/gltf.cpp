// The JSON is written directly: a large map has some 100,000 accessors, and building a document first would take
// longer than all the rest.
#include "mesh/gltf.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <limits>
#include <set>

#include "base/escape.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "mesh/gltf_bodies.hpp"
#include "mesh/gltf_material.hpp"
#include "mesh/gltf_node.hpp"
#include "mesh/triangles.hpp"

namespace d3map::mesh {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(MeshVertex) == 32, "buffers are copied as they are");

constexpr std::size_t array_buffer = 34962, element_array_buffer = 34963;

/// A JSON array that is left out when it is empty, as glTF demands.
class List {
 public:
  std::size_t add(std::string_view item) {
    items_.append(size_ == 0 ? "\n" : ",\n").append(item);
    return size_++;
  }
  std::size_t size() const { return size_; }
  void move_to(std::vector<std::string>& pieces, std::string_view opening, std::string_view closing = "]") {
    if (size_ == 0) return;
    pieces.emplace_back(opening);
    pieces.push_back(std::move(items_));
    pieces.emplace_back(closing);
  }

 private:
  std::string items_;
  std::size_t size_ = 0;
};

/// In base64, which spells each three bytes as four digits, and pads the last group with `=`.
std::string data_uri(const std::vector<std::string_view>& pieces) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes, text = "data:application/octet-stream;base64,";
  for (const std::string_view piece : pieces) bytes += piece;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < 3; ++i)
      group = group * 256 + (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? digits[(group >> (18 - 6 * i)) % 64] : '=';
  }
  return text;
}

std::string words(std::initializer_list<std::size_t> values) {
  std::string bytes;
  for (const std::size_t value : values)
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}

template <typename Item>
std::string_view bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

/// A batch's place in the buffer.
struct Packed {
  Batch* batch;
  std::size_t vertex_offset;
  std::size_t index_offset;
  bool has_tangents;
  std::string accessors;
  std::vector<glm::vec4> tangents;

  /// Changes the batch to glTF's axes and units, and to indices that count over all its runs.
  void pack() {
    glm::vec3 min(std::numeric_limits<float>::max()), max = -min;
    std::uint32_t vertex_count = 0;
    std::size_t index_count = 0;
    for (Triangles& run : batch->runs) {
      for (MeshVertex& vertex : run.vertices) {
        vertex = {to_y_up(Vec3(vertex.position)) * metres_per_unit, to_y_up(vertex.normal), vertex.uv};
        min = glm::min(min, vertex.position);
        max = glm::max(max, vertex.position);
      }
      if (has_tangents) std::ranges::copy(tangents_of(run), std::back_inserter(tangents));
      for (std::uint32_t& index : run.indices) index += vertex_count;
      vertex_count += static_cast<std::uint32_t>(run.vertices.size());
      index_count += run.indices.size();
    }
    accessors = fmt::format(
        R"({{"bufferView":0,"byteOffset":{0},"componentType":5126,"count":{3},"type":"VEC3","min":[{6},{7},{8}],"max":[{9},{10},{11}]}},)"
        R"({{"bufferView":0,"byteOffset":{1},"componentType":5126,"count":{3},"type":"VEC3"}},)"
        R"({{"bufferView":0,"byteOffset":{2},"componentType":5126,"count":{3},"type":"VEC2"}},)"
        R"({{"bufferView":1,"byteOffset":{4},"componentType":5125,"count":{5},"type":"SCALAR"}})",
        vertex_offset, vertex_offset + offsetof(MeshVertex, normal), vertex_offset + offsetof(MeshVertex, uv),
        vertex_count, index_offset, index_count, double{min.x}, double{min.y}, double{min.z}, double{max.x},
        double{max.y}, double{max.z});
  }
};

class GltfWriter {
 public:
  GltfWriter(MeshModel model, const assets::Game& game) : model_(std::move(model)), game_(game) {}

  Status write(Textures textures, GltfContainer container, const std::filesystem::path& file_name,
               format::Output& output) && {
    const bool self_contained = container == GltfContainer::binary || file_name.empty();
    add_meshes(textures);
    add_nodes();
    add_materials(textures);
    const bool embeds_images = self_contained && !textures.shared;
    add_images(textures, embeds_images);
    if (!embeds_images) output.images = std::move(textures.images);
    if (container == GltfContainer::binary) return write_binary(output);

    const std::filesystem::path buffer_name = std::filesystem::path(file_name).replace_extension(".bin");
    const std::string uri = self_contained ? data_uri(buffer_) : base::escape_for_url(base::path_text(buffer_name));
    for (const std::string& piece : json(uri)) output.write(piece);
    if (self_contained) return success;
    if (buffer_size_ > 0)
      output.companions.push_back({buffer_name, std::vector<std::string>(buffer_.begin(), buffer_.end())});
    return success;
  }

 private:
  Status write_binary(format::Output& output) {
    std::vector<std::string> text = json({});
    std::size_t text_size = 0;
    for (const std::string& piece : text) text_size += piece.size();
    text_size += text.emplace_back(-text_size % 4, ' ').size();
    const std::size_t size = 20 + text_size + (buffer_size_ > 0 ? 8 + buffer_size_ : 0);
    if (size > std::numeric_limits<std::uint32_t>::max())
      return Error{.message = "a glb file cannot hold more than 4 GiB: use gltf"};
    output.write("glTF" + words({2, size, text_size}) + "JSON");
    for (const std::string& piece : text) output.write(piece);
    if (buffer_size_ > 0) output.write(words({buffer_size_}) + "BIN" + '\0');
    for (const std::string_view piece : buffer_) output.write(piece);
    return success;
  }

  /// For the last `size` bytes of the buffer.
  std::size_t add_view(std::size_t size, std::initializer_list<std::pair<std::string_view, std::size_t>> more = {}) {
    JsonObject members = JsonObject().add("buffer", 0).add("byteOffset", buffer_size_).add("byteLength", size);
    for (const auto& [key, number] : more) members.add(key, number);
    const std::size_t view = views_.add(members.text());
    buffer_.emplace_back("\0\0\0", -size % 4);
    buffer_size_ += size + buffer_.back().size();
    return view;
  }

  void add_meshes(const Textures& textures) {
    std::vector<Packed> packed;
    // Each batch has four accessors, and those for tangents follow them all.
    std::size_t next_tangents = 0;
    for (const Shape& shape : model_.shapes) next_tangents += 4 * shape.batches.size();
    std::size_t vertex_bytes = 0, index_bytes = 0;
    for (Shape& shape : model_.shapes) {
      std::string primitives;
      for (Batch& batch : shape.batches) {
        const std::size_t first = 4 * packed.size();
        const bool has_tangents = textures.of(batch.material, Slot::normal).has_value();
        JsonObject attributes =
            JsonObject().add("POSITION", first).add("NORMAL", first + 1).add("TEXCOORD_0", first + 2);
        if (has_tangents) attributes.add("TANGENT", next_tangents++);
        JsonObject primitive = JsonObject().add("attributes", attributes.text()).add("indices", first + 3);
        if (batch.material != no_material) primitive.add("material", batch.material);
        primitives += (primitives.empty() ? "" : ",") + primitive.text();
        packed.push_back({&batch, vertex_bytes, index_bytes, has_tangents});
        for (const Triangles& run : batch.runs) {
          vertex_bytes += bytes_of(run.vertices).size();
          index_bytes += bytes_of(run.indices).size();
        }
      }
      meshes_.add(fmt::format(R"({{"name":{},"primitives":[{}]}})", json_string(shape.name), primitives));
    }
    if (packed.empty()) return;
    base::parallel_ranges(packed.size(), 16, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) packed[i].pack();
    });
    for (const Packed& each : packed) accessors_.add(each.accessors);
    for (const Packed& each : packed)
      for (const Triangles& run : each.batch->runs) buffer_.push_back(bytes_of(run.vertices));
    add_view(vertex_bytes, {{"byteStride", sizeof(MeshVertex)}, {"target", array_buffer}});
    for (const Packed& each : packed)
      for (const Triangles& run : each.batch->runs) buffer_.push_back(bytes_of(run.indices));
    add_view(index_bytes, {{"target", element_array_buffer}});
    add_tangents(packed);
  }

  void add_tangents(std::vector<Packed>& packed) {
    std::size_t bytes = 0;
    for (Packed& each : packed) {
      if (!each.has_tangents) continue;
      accessors_.add(fmt::format(R"({{"bufferView":2,"byteOffset":{},"componentType":5126,"count":{},"type":"VEC4"}})",
                                 bytes, each.tangents.size()));
      bytes += buffer_.emplace_back(bytes_of(tangents_.emplace_back(std::move(each.tangents)))).size();
    }
    if (bytes > 0) add_view(bytes, {{"byteStride", sizeof(glm::vec4)}, {"target", array_buffer}});
  }

  /// Node N is entity N. The children that place lights and collision come after them all.
  void add_nodes() {
    std::vector<JsonObject> nodes(model_.entities.size());
    std::vector<std::optional<GltfLight>> lights(nodes.size());
    const game::Classes classes(&game_);
    base::parallel_ranges(nodes.size(), 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const std::string label = label_of(model_.entities[i].entity);
        nodes[i] = node_of(model_.entities[i], model_.has_collision ? without_import_hint(label) : label);
        lights[i] = light_of(model_.entities[i], classes.spawn(model_.entities[i].entity), game_);
      }
    });
    GltfBodies bodies;
    for (std::size_t i = 0; i < lights.size(); ++i) {
      roots_ += (i == 0 ? "" : ",") + std::to_string(i);
      std::vector<std::size_t> children = bodies.add(model_.entities[i], nodes);
      if (lights[i] && lights[i]->child) children.push_back(nodes.size());
      if (!children.empty()) nodes[i].add("children", json_indices(children));
      if (!lights[i]) continue;
      JsonObject& holder = lights[i]->child ? nodes.emplace_back(*lights[i]->child) : nodes[i];
      const JsonObject use = JsonObject().add("light", lights_.add(lights[i]->definition.text()));
      holder.add("extensions", JsonObject().add("KHR_lights_punctual", use.text()).text());
    }
    for (const JsonObject& node : nodes) nodes_.add(node.text());
    for (const std::string& shape : bodies.shapes()) volumes_.add(shape);
    if (lights_.size() > 0) extensions_.insert("KHR_lights_punctual");
    if (volumes_.size() > 0) extensions_.insert({"OMI_physics_body", "OMI_physics_shape"});
  }

  void add_materials(const Textures& textures) {
    const GltfMaterials lists = gltf_materials(model_, textures);
    for (const std::string& material : lists.materials) materials_.add(material);
    for (const std::string& texture : lists.textures) textures_.add(texture);
    for (const std::string& sampler : lists.samplers) samplers_.add(sampler);
    extensions_.insert(lists.extensions.begin(), lists.extensions.end());
  }

  void add_images(const Textures& textures, bool embedded) {
    for (const format::OutputPart& image : textures.images) {
      JsonObject members = JsonObject().add("name", json_string(base::path_text(image.path.stem())));
      if (embedded) {
        buffer_.emplace_back(image.pieces.front());
        members.add("mimeType", json_string("image/png")).add("bufferView", add_view(image.pieces.front().size()));
      } else {
        members.add("uri", json_string(base::escape_for_url(base::path_text(image.path))));
      }
      images_.add(members.text());
    }
  }

  /// Uses up the lists. Without a URI, the buffer is that of the glb.
  std::vector<std::string> json(std::string_view buffer_uri) {
    std::vector<std::string> text{R"({"asset":{"version":"2.0","generator":"d3map"},"scene":0,"scenes":[{)",
                                  roots_.empty() ? "}]" : R"("nodes":[)" + roots_ + "]}]"};
    if (!extensions_.empty())
      text.push_back(fmt::format(R"(,"extensionsUsed":["{}"])", fmt::join(extensions_, "\",\"")));
    if (lights_.size() + volumes_.size() > 0) {
      text.emplace_back(R"(,"extensions":{)");
      lights_.move_to(text, "\"KHR_lights_punctual\":{\n\"lights\":[", volumes_.size() > 0 ? "]}," : "]}");
      volumes_.move_to(text, "\"OMI_physics_shape\":{\n\"shapes\":[", "]}");
      text.emplace_back("}");
    }
    for (const auto& [name, list] : {std::pair{"nodes", &nodes_},
                                     {"meshes", &meshes_},
                                     {"materials", &materials_},
                                     {"textures", &textures_},
                                     {"samplers", &samplers_},
                                     {"images", &images_},
                                     {"accessors", &accessors_},
                                     {"bufferViews", &views_}})
      list->move_to(text, fmt::format(",\n\"{}\":[", name));
    JsonObject buffer = JsonObject().add("byteLength", buffer_size_);
    if (!buffer_uri.empty()) buffer.add("uri", json_string(buffer_uri));
    if (buffer_size_ > 0) text.push_back(",\n\"buffers\":[" + buffer.text() + ']');
    text.emplace_back("}\n");
    return text;
  }

  MeshModel model_;
  const assets::Game& game_;
  List nodes_, meshes_, materials_, textures_, images_, accessors_, views_, lights_, samplers_, volumes_;
  std::set<std::string_view> extensions_;
  std::vector<std::vector<glm::vec4>> tangents_;
  std::string roots_;
  /// Into the model, the tangents and the images.
  std::vector<std::string_view> buffer_;
  std::size_t buffer_size_ = 0;
};

}  // namespace

Status write_gltf(MeshModel model, const assets::Game& game, Textures textures, GltfContainer container,
                  const std::filesystem::path& file_name, format::Output& output) {
  return GltfWriter(std::move(model), game).write(std::move(textures), container, file_name, output);
}

}  // namespace d3map::mesh
