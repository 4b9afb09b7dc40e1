// The JSON is written directly: a large map has some 100,000 accessors, and building a document first would take
// longer than all the rest.
#include "mesh/gltf.hpp"

#include <fmt/format.h>

#include <bit>
#include <limits>

#include "base/escape.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "mesh/gltf_node.hpp"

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
  std::string accessors;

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
    add_meshes();
    add_nodes();
    add_materials(textures);
    add_images(textures, self_contained);
    if (container == GltfContainer::binary) return write_binary(output);

    const std::filesystem::path buffer_name = std::filesystem::path(file_name).replace_extension(".bin");
    const std::string uri = self_contained ? data_uri(buffer_) : base::escape_for_url(base::path_text(buffer_name));
    for (const std::string& piece : json(uri)) output.write(piece);
    if (self_contained) return success;
    output.images = std::move(textures.images);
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

  void add_meshes() {
    std::vector<Packed> packed;
    std::size_t vertex_bytes = 0, index_bytes = 0;
    for (Shape& shape : model_.shapes) {
      std::string primitives;
      for (Batch& batch : shape.batches) {
        const std::size_t first = 4 * packed.size();
        primitives += fmt::format(
            R"({}{{"attributes":{{"POSITION":{},"NORMAL":{},"TEXCOORD_0":{}}},"indices":{},"material":{}}})",
            primitives.empty() ? "" : ",", first, first + 1, first + 2, first + 3, batch.material);
        packed.push_back({&batch, vertex_bytes, index_bytes});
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
  }

  /// Node N is entity N. The children that place lights come after them all.
  void add_nodes() {
    std::vector<JsonObject> nodes(model_.entities.size());
    std::vector<std::optional<GltfLight>> lights(nodes.size());
    const game::Classes classes(&game_);
    base::parallel_ranges(nodes.size(), 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        nodes[i] = node_of(model_.entities[i]);
        lights[i] = light_of(model_.entities[i], classes.spawn(model_.entities[i].entity), game_);
      }
    });
    for (std::size_t i = 0; i < lights.size(); ++i) {
      roots_ += (i == 0 ? "" : ",") + std::to_string(i);
      if (!lights[i]) continue;
      if (lights[i]->child) nodes[i].add("children", fmt::format("[{}]", nodes.size()));
      JsonObject& holder = lights[i]->child ? nodes.emplace_back(*lights[i]->child) : nodes[i];
      const JsonObject use = JsonObject().add("light", lights_.add(lights[i]->definition.text()));
      holder.add("extensions", JsonObject().add("KHR_lights_punctual", use.text()).text());
    }
    for (const JsonObject& node : nodes) nodes_.add(node.text());
  }

  void add_materials(const Textures& textures) {
    for (const assets::Material* material : model_.materials) {
      const std::optional<std::size_t> image = textures.of(materials_.size());
      const Vec3 color = stand_in_color(*material);
      JsonObject surface, members;
      if (image) surface.add("baseColorTexture", JsonObject().add("index", *image).text());
      if (!image) surface.add("baseColorFactor", json_numbers({color.x, color.y, color.z, 1}));
      members.add("name", json_string(material->name))
          .add("pbrMetallicRoughness", surface.add("metallicFactor", 0).text());
      if (image && material->coverage != assets::Coverage::opaque)
        members.add("alphaMode", json_string(material->coverage == assets::Coverage::perforated ? "MASK" : "BLEND"));
      if (material->two_sided) members.add("doubleSided", "true");
      materials_.add(members.text());
    }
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
      textures_.add(JsonObject().add("source", images_.add(members.text())).text());
    }
  }

  /// Uses up the lists. Without a URI, the buffer is that of the glb.
  std::vector<std::string> json(std::string_view buffer_uri) {
    std::vector<std::string> text{R"({"asset":{"version":"2.0","generator":"d3map"},"scene":0,"scenes":[{)",
                                  roots_.empty() ? "}]" : R"("nodes":[)" + roots_ + "]}]"};
    lights_.move_to(text,
                    R"(,"extensionsUsed":["KHR_lights_punctual"],"extensions":{"KHR_lights_punctual":{)"
                    "\n\"lights\":[",
                    "]}}");
    for (const auto& [name, list] : {std::pair{"nodes", &nodes_},
                                     {"meshes", &meshes_},
                                     {"materials", &materials_},
                                     {"textures", &textures_},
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
  List nodes_, meshes_, materials_, textures_, images_, accessors_, views_, lights_;
  std::string roots_;
  /// Into the model and the images.
  std::vector<std::string_view> buffer_;
  std::size_t buffer_size_ = 0;
};

}  // namespace

Status write_gltf(MeshModel model, const assets::Game& game, Textures textures, GltfContainer container,
                  const std::filesystem::path& file_name, format::Output& output) {
  return GltfWriter(std::move(model), game).write(std::move(textures), container, file_name, output);
}

}  // namespace d3map::mesh
