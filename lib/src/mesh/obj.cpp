#include "mesh/obj.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <glm/matrix.hpp>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"

namespace d3map::mesh {
namespace {

/// One word on one line. A backslash would join the next line to it.
std::string word(std::string_view name) {
  std::string text = base::to_valid_utf8(name);
  std::ranges::replace_if(text, [](char c) { return (c >= 0 && c <= ' ') || c == '#' || c == '\\'; }, '_');
  return text.empty() ? "_" : text;
}

void line(std::string& out, std::string_view keyword, std::initializer_list<double> values) {
  out += keyword;
  for (const double value : values) {
    std::array<char, 32> digits{' '};
    const float narrow = static_cast<float>(std::clamp(value, -1e30, 1e30)) + 0.0F;
    out.append(digits.data(), std::to_chars(digits.data() + 1, digits.data() + digits.size(), narrow).ptr);
  }
  out += '\n';
}

/// One run of triangles of one entity.
struct Part {
  const PlacedEntity* placed;
  const Batch* batch;
  const Triangles* run;
  /// OBJ counts from 1, over the whole file.
  std::size_t first_vertex;
};

void append_part(std::string& out, const MeshModel& model, const Part& part) {
  const Transform& placement = part.placed->placement;
  const Mat3 for_normals = glm::transpose(glm::inverse(placement.axes));
  const bool starts_batch = part.run == part.batch->runs.data();
  if (starts_batch && part.batch == model.shapes[*part.placed->shape].batches.data())
    out += "o " + word(label_of(part.placed->entity)) + '\n';
  for (const MeshVertex& vertex : part.run->vertices) {
    const Vec3 position = placement(Vec3(vertex.position)), normal = glm::normalize(for_normals * Vec3(vertex.normal));
    line(out, "v", {position.x, position.y, position.z});
    line(out, "vt", {vertex.uv.x, 1 - vertex.uv.y});
    line(out, "vn", {normal.x, normal.y, normal.z});
  }
  if (starts_batch) out += "usemtl " + word(model.materials[part.batch->material]->name) + '\n';
  const bool mirrored = glm::determinant(placement.axes) < 0;
  for (std::size_t triangle = 0; triangle < part.run->indices.size(); triangle += 3) {
    out += 'f';
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::string number =
          std::to_string(part.first_vertex + part.run->indices[triangle + (mirrored ? 2 - corner : corner)]);
      out.append(" ").append(number).append("/").append(number).append("/").append(number);
    }
    out += '\n';
  }
}

std::string library_text(const MeshModel& model, const Textures& textures) {
  std::string out;
  for (std::size_t material = 0; material < model.materials.size(); ++material) {
    const std::optional<std::size_t> image = textures.of(material);
    const Vec3 color = image ? Vec3(1) : stand_in_color(*model.materials[material]);
    out += "newmtl " + word(model.materials[material]->name) + '\n';
    line(out, "Kd", {color.x, color.y, color.z});
    line(out, "Ks", {0, 0, 0});
    if (image) out += "map_Kd " + base::path_text(textures.images[*image].path) + '\n';
    out += '\n';
  }
  return out;
}

}  // namespace

Status write_obj(const MeshModel& model, Textures textures, const std::filesystem::path& file_name,
                 format::Output& output) {
  std::vector<Part> parts;
  std::size_t next_vertex = 1, triangles = 0;
  for (const PlacedEntity& placed : model.entities) {
    if (!placed.shape) continue;
    for (const Batch& batch : model.shapes[*placed.shape].batches) {
      for (const Triangles& run : batch.runs) {
        parts.push_back({&placed, &batch, &run, next_vertex});
        next_vertex += run.vertices.size();
        triangles += run.indices.size() / 3;
      }
    }
    if (triangles > most_triangles)
      return Error{.message = fmt::format("OBJ repeats each model, and would have more triangles than the limit of {} "
                                          "million: use glb, which shares them",
                                          most_triangles / 1'000'000)};
  }

  output.write("# One unit is an inch, and Z is up.\n");
  if (!file_name.empty()) {
    const std::filesystem::path library = std::filesystem::path(file_name).replace_extension(".mtl");
    output.write(fmt::format("mtllib {}\n", base::path_text(library)));
    output.companions.push_back({library, {library_text(model, textures)}});
    output.images = std::move(textures.images);
  }
  constexpr std::size_t parts_per_piece = 8;
  base::parallel_in_order(parts.size() / parts_per_piece + 1, [&](std::size_t piece) -> std::function<void()> {
    std::string text;
    for (std::size_t i = piece * parts_per_piece; i < std::min(parts.size(), (piece + 1) * parts_per_piece); ++i)
      append_part(text, model, parts[i]);
    return [&output, whole = std::move(text)] { output.write(whole); };
  });
  return success;
}

}  // namespace d3map::mesh
