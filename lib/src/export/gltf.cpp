// The JSON is written directly: a large map has some 100,000 accessors, and building a document first would take
// longer than all the rest.
#include "export/gltf.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <limits>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "export/gltf_node.hpp"

namespace d3map::exporting {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(MeshVertex) == 32, "buffers are copied as they are");

/// A JSON array that is left out when it is empty, as glTF demands.
class List {
 public:
  std::size_t add(std::string_view item) {
    items_.append(size_ == 0 ? "\n" : ",\n").append(item);
    return size_++;
  }
  std::size_t size() const { return size_; }
  std::string member(std::string_view name) const {
    return size_ == 0 ? "" : fmt::format(",\n\"{}\":[{}]", name, items_);
  }

 private:
  std::string items_;
  std::size_t size_ = 0;
};

std::string uri(const std::filesystem::path& path) {
  std::string text;
  for (const char c : path.generic_string())
    text += base::is_letter(c) || base::is_digit(c) || std::string_view("/._-").find(c) != std::string_view::npos
                ? std::string(1, c)
                : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return text;
}

std::string data_uri(const std::vector<std::string>& pieces) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  std::uint32_t bits = 0, count = 0;
  for (const std::string& piece : pieces) {
    for (const char c : piece) {
      bits = bits << 8U | static_cast<unsigned char>(c);
      for (count += 8; count >= 6; count -= 6) text += digits[bits >> (count - 6) & 63U];
    }
  }
  if (count > 0) (text += digits[bits << (6 - count) & 63U]) += count == 2 ? "==" : "=";
  return "data:application/octet-stream;base64," + text;
}

std::string words(std::initializer_list<std::size_t> values) {
  std::string bytes;
  for (const std::size_t value : values)
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}

/// A batch as glTF has it.
struct Packed {
  const Batch* batch;
  std::size_t vertex_offset;
  std::size_t index_offset;
  std::string vertices;
  std::string indices;
  std::string accessors;

  void pack() {
    vertices.resize(batch->vertices.size() * sizeof(MeshVertex));
    Box box;
    for (std::size_t i = 0; i < batch->vertices.size(); ++i) {
      const auto& [position, normal, uv] = batch->vertices[i];
      const MeshVertex vertex{to_y_up(Vec3(position)) * metres_per_unit, to_y_up(normal), uv};
      box.add(Vec3(vertex.position));
      std::memcpy(&vertices[i * sizeof vertex], &vertex, sizeof vertex);
    }
    indices.resize(batch->indices.size() * sizeof(std::uint32_t));
    std::memcpy(indices.data(), batch->indices.data(), indices.size());
    const glm::vec3 min = box.min, max = box.max;
    accessors = fmt::format(
        R"({{"bufferView":0,"byteOffset":{0},"componentType":5126,"count":{3},"type":"VEC3","min":[{6},{7},{8}],"max":[{9},{10},{11}]}},)"
        R"({{"bufferView":0,"byteOffset":{1},"componentType":5126,"count":{3},"type":"VEC3"}},)"
        R"({{"bufferView":0,"byteOffset":{2},"componentType":5126,"count":{3},"type":"VEC2"}},)"
        R"({{"bufferView":1,"byteOffset":{4},"componentType":5125,"count":{5},"type":"SCALAR"}})",
        vertex_offset, vertex_offset + offsetof(MeshVertex, normal), vertex_offset + offsetof(MeshVertex, uv),
        batch->vertices.size(), index_offset, batch->indices.size(), double{min.x}, double{min.y}, double{min.z},
        double{max.x}, double{max.y}, double{max.z});
  }
};

class GltfWriter {
 public:
  GltfWriter(const MeshModel& model, const assets::Game& game) : model_(model), game_(game) {}

  Result<Output> write(Textures textures, GltfContainer container, const std::filesystem::path& file_name) && {
    const bool self_contained = container == GltfContainer::binary || file_name.empty();
    add_meshes();
    add_nodes();
    add_materials(textures);
    add_images(textures, self_contained);
    Output output;
    if (!self_contained) output.images = std::move(textures.images);
    if (container == GltfContainer::json) {
      const std::filesystem::path buffer_name = std::filesystem::path(file_name).replace_extension(".bin");
      output.pieces.push_back(json(R"(,"uri":")" + (self_contained ? data_uri(buffer_) : uri(buffer_name)) + '"'));
      if (!self_contained && buffer_size_ > 0) output.companions.push_back({buffer_name, std::move(buffer_)});
      return output;
    }

    std::string text = json({});
    text.append(-text.size() % 4, ' ');
    const std::size_t size = 20 + text.size() + (buffer_size_ > 0 ? 8 + buffer_size_ : 0);
    if (size > std::numeric_limits<std::uint32_t>::max())
      return Error{.message = "a glb file cannot hold more than 4 GiB: use gltf"};
    output.pieces.push_back("glTF" + words({2, size, text.size()}) + "JSON");
    output.pieces.push_back(std::move(text));
    if (buffer_size_ > 0) output.pieces.push_back(words({buffer_size_}) + "BIN" + '\0');
    std::ranges::move(buffer_, std::back_inserter(output.pieces));
    return output;
  }

 private:
  /// For the last `size` bytes of the buffer.
  std::size_t add_view(std::size_t size, std::string_view more) {
    const std::size_t view =
        views_.add(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", buffer_size_, size, more));
    buffer_.emplace_back(-size % 4, '\0');
    buffer_size_ += size + buffer_.back().size();
    return view;
  }

  void add_meshes() {
    std::vector<Packed> packed;
    std::size_t vertex_bytes = 0, index_bytes = 0;
    for (const Shape& shape : model_.shapes) {
      std::string primitives;
      for (const Batch& batch : shape.batches) {
        const std::size_t first = 4 * packed.size();
        primitives += fmt::format(
            R"({}{{"attributes":{{"POSITION":{},"NORMAL":{},"TEXCOORD_0":{}}},"indices":{},"material":{}}})",
            primitives.empty() ? "" : ",", first, first + 1, first + 2, first + 3, batch.material);
        packed.push_back({&batch, vertex_bytes, index_bytes});
        vertex_bytes += batch.vertices.size() * sizeof(MeshVertex);
        index_bytes += batch.indices.size() * sizeof(std::uint32_t);
      }
      meshes_.add(fmt::format(R"({{"name":{},"primitives":[{}]}})", json_string(shape.name), primitives));
    }
    if (packed.empty()) return;
    base::parallel_ranges(packed.size(), 16, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) packed[i].pack();
    });
    for (const Packed& each : packed) accessors_.add(each.accessors);
    for (Packed& each : packed) buffer_.push_back(std::move(each.vertices));
    add_view(vertex_bytes, R"(,"byteStride":32,"target":34962)");
    for (Packed& each : packed) buffer_.push_back(std::move(each.indices));
    add_view(index_bytes, R"(,"target":34963)");
  }

  /// Node N is entity N. The children that place lights come after them all.
  void add_nodes() {
    std::vector<std::string> members(model_.entities.size()), children;
    std::vector<std::optional<GltfLight>> lights(members.size());
    base::parallel_ranges(members.size(), 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        members[i] = node_members(model_.entities[i]);
        lights[i] = light_of(model_.entities[i], game_);
      }
    });
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (const std::optional<GltfLight>& light = lights[i]) {
        const std::string extension =
            fmt::format(R"(,"extensions":{{"KHR_lights_punctual":{{"light":{}}}}})", lights_.add(light->definition));
        members[i] += light->child_members.empty()
                          ? extension
                          : fmt::format(R"(,"children":[{}])", members.size() + children.size());
        if (!light->child_members.empty()) children.push_back(light->child_members + extension);
      }
      roots_ += fmt::format("{}{}", i == 0 ? "" : ",", nodes_.add('{' + members[i] + '}'));
    }
    for (const std::string& child : children) nodes_.add('{' + child + '}');
  }

  void add_materials(const Textures& textures) {
    for (const assets::Material* material : model_.materials) {
      const std::optional<std::size_t> image = textures.of(materials_.size());
      const Vec3 color = stand_in_color(*material);
      const bool see_through = image && material->coverage != assets::Coverage::opaque;
      materials_.add(fmt::format(
          R"({{"name":{},"pbrMetallicRoughness":{{{},"metallicFactor":0}}{}{}}})", json_string(material->name),
          image ? fmt::format(R"("baseColorTexture":{{"index":{}}})", *image)
                : R"("baseColorFactor":)" + json_numbers({color.x, color.y, color.z, 1}),
          see_through ? fmt::format(R"(,"alphaMode":"{}")",
                                    material->coverage == assets::Coverage::perforated ? "MASK" : "BLEND")
                      : "",
          material->two_sided ? R"(,"doubleSided":true)" : ""));
    }
  }

  void add_images(Textures& textures, bool embedded) {
    for (OutputPart& image : textures.images) {
      std::string source = fmt::format(R"("uri":"{}")", uri(image.path));
      if (embedded) {
        const std::size_t size = buffer_.emplace_back(std::move(image.pieces.front())).size();
        source = fmt::format(R"("mimeType":"image/png","bufferView":{})", add_view(size, {}));
      }
      const std::size_t number =
          images_.add(fmt::format(R"({{"name":{},{}}})", json_string(image.path.stem().string()), source));
      textures_.add(fmt::format(R"({{"source":{}}})", number));
    }
  }

  std::string json(std::string_view buffer_members) const {
    std::string text = R"({"asset":{"version":"2.0","generator":"d3map"},"scene":0,"scenes":[{)";
    text += roots_.empty() ? "}]" : R"("nodes":[)" + roots_ + "]}]";
    if (lights_.size() > 0)
      text += R"(,"extensionsUsed":["KHR_lights_punctual"],"extensions":{"KHR_lights_punctual":{)" +
              lights_.member("lights").substr(1) + "}}";
    for (const auto& [name, list] : {std::pair{"nodes", &nodes_},
                                     {"meshes", &meshes_},
                                     {"materials", &materials_},
                                     {"textures", &textures_},
                                     {"images", &images_},
                                     {"accessors", &accessors_},
                                     {"bufferViews", &views_}})
      text += list->member(name);
    if (buffer_size_ > 0) text += fmt::format(",\n\"buffers\":[{{\"byteLength\":{}{}}}]", buffer_size_, buffer_members);
    text += "}\n";
    return text;
  }

  const MeshModel& model_;
  const assets::Game& game_;
  List nodes_, meshes_, materials_, textures_, images_, accessors_, views_, lights_;
  std::string roots_;
  std::vector<std::string> buffer_;
  std::size_t buffer_size_ = 0;
};

}  // namespace

Result<Output> to_gltf(const MeshModel& model, const assets::Game& game, Textures textures, GltfContainer container,
                       const std::filesystem::path& file_name) {
  return GltfWriter(model, game).write(std::move(textures), container, file_name);
}

}  // namespace d3map::exporting
