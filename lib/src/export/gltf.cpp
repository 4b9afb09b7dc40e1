// The JSON is written directly: a large map has some 100,000 accessors, and building a document first would take
// longer than all the rest.
#include "export/gltf.hpp"

#include <fmt/format.h>

#include <bit>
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

std::string uri(const std::filesystem::path& path) {
  std::string text;
  for (const char c : path.generic_string())
    text += base::is_letter(c) || base::is_digit(c) || std::string_view("/._-").find(c) != std::string_view::npos
                ? std::string(1, c)
                : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return text;
}

std::string data_uri(const std::vector<std::string_view>& pieces) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  std::uint32_t bits = 0, count = 0;
  for (const std::string_view piece : pieces) {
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

  Status write(Textures textures, GltfContainer container, const std::filesystem::path& file_name, Output& output) && {
    const bool self_contained = container == GltfContainer::binary || file_name.empty();
    add_meshes();
    add_nodes();
    add_materials(textures);
    add_images(textures, self_contained);
    if (container == GltfContainer::binary) return write_binary(output);

    const std::filesystem::path buffer_name = std::filesystem::path(file_name).replace_extension(".bin");
    for (const std::string& piece : json(R"(,"uri":")" + (self_contained ? data_uri(buffer_) : uri(buffer_name)) + '"'))
      output.write(piece);
    if (self_contained) return success;
    output.images = std::move(textures.images);
    if (buffer_size_ > 0)
      output.companions.push_back({buffer_name, std::vector<std::string>(buffer_.begin(), buffer_.end())});
    return success;
  }

 private:
  Status write_binary(Output& output) {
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
  std::size_t add_view(std::size_t size, std::string_view more) {
    const std::size_t view =
        views_.add(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", buffer_size_, size, more));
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
    add_view(vertex_bytes, R"(,"byteStride":32,"target":34962)");
    for (const Packed& each : packed)
      for (const Triangles& run : each.batch->runs) buffer_.push_back(bytes_of(run.indices));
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

  void add_images(const Textures& textures, bool embedded) {
    for (const OutputPart& image : textures.images) {
      std::string source = fmt::format(R"("uri":"{}")", uri(image.path));
      if (embedded) {
        const std::size_t size = buffer_.emplace_back(image.pieces.front()).size();
        source = fmt::format(R"("mimeType":"image/png","bufferView":{})", add_view(size, {}));
      }
      const std::size_t number =
          images_.add(fmt::format(R"({{"name":{},{}}})", json_string(image.path.stem().string()), source));
      textures_.add(fmt::format(R"({{"source":{}}})", number));
    }
  }

  /// Uses up the lists.
  std::vector<std::string> json(std::string_view buffer_members) {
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
    if (buffer_size_ > 0)
      text.push_back(fmt::format(",\n\"buffers\":[{{\"byteLength\":{}{}}}]", buffer_size_, buffer_members));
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
                  const std::filesystem::path& file_name, Output& output) {
  return GltfWriter(std::move(model), game).write(std::move(textures), container, file_name, output);
}

}  // namespace d3map::exporting
