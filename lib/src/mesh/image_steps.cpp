#include "mesh/image_steps.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "d3map/math.hpp"

namespace d3map::mesh {
namespace {

std::uint8_t to_byte(double value) { return static_cast<std::uint8_t>(std::clamp(value + 0.5, 0.0, 255.0)); }
int grey_of(const Pixel& pixel) { return (pixel[0] + pixel[1] + pixel[2]) / 3; }

Vec3 normal_of(const Pixel& pixel) { return (Vec3(pixel[0], pixel[1], pixel[2]) - 128.0) / 127.0; }
Pixel normal_pixel(const Vec3& direction) {
  const Vec3 scaled = (direction == Vec3(0) ? Vec3(0, 0, 1) : glm::normalize(direction)) * 127.0 + 128.0;
  return {to_byte(scaled.x), to_byte(scaled.y), to_byte(scaled.z), 255};
}

/// glTF blends light, where the engine blends the numbers of its images.
class LightScale {
 public:
  LightScale() {
    for (std::size_t i = 0; i < light_.size(); ++i) light_[i] = std::pow(static_cast<double>(i) / 255, display_gamma);
    for (std::size_t i = 0; i < bytes_.size(); ++i)
      bytes_[i] = to_byte(255 * std::pow(static_cast<double>(i) / steps, 1 / display_gamma));
  }

  Vec3 light(const Pixel& pixel) const { return {light_[pixel[0]], light_[pixel[1]], light_[pixel[2]]}; }
  /// `light` has been multiplied by `alpha`.
  Pixel pixel(const Vec3& light, double alpha) const {
    const auto byte = [&](double part) {
      return bytes_[static_cast<std::size_t>(std::min(part / alpha, 1.0) * steps)];
    };
    return alpha > 0 ? Pixel{byte(light.x), byte(light.y), byte(light.z), to_byte(255 * alpha)} : Pixel{};
  }

 private:
  static constexpr std::size_t steps = 4096;
  std::array<double, 256> light_{};
  std::array<std::uint8_t, steps + 1> bytes_{};
};

/// Wraps around at the edges.
const Pixel& pixel_at(const Image& image, std::size_t x, std::size_t y) {
  return image.pixels[y % image.height * image.width + x % image.width];
}

template <typename Make>
Image image_like(const Image& model, const Make& make) {
  Image image{model.width, model.height};
  image.pixels.reserve(model.pixels.size());
  for (std::size_t y = 0; y < model.height; ++y)
    for (std::size_t x = 0; x < model.width; ++x) image.pixels.push_back(make(x, y));
  return image;
}

template <typename Change>
Image changed(Image image, const Change& change) {
  for (Pixel& pixel : image.pixels) pixel = change(pixel);
  return image;
}

template <typename Join>
Image joined(const Image& first, const Image& second, const Join& join) {
  const Image& model = first.pixels.size() == 1 ? second : first;
  return image_like(model, [&](std::size_t x, std::size_t y) {
    const auto sample = [&](const Image& image) {
      return image.pixels[y * image.height / model.height * image.width + x * image.width / model.width];
    };
    return join(sample(first), sample(second));
  });
}

template <typename Join>
Image joined_by_channel(const Image& first, const Image& second, const Join& join) {
  return joined(first, second, [&](Pixel a, const Pixel& b) {
    for (std::size_t c = 0; c < a.size(); ++c) a[c] = to_byte(join(a[c], b[c]));
    return a;
  });
}

/// The mean of the slopes of two triangles of the square below and right of each pixel.
Image normals_of_heights(const Image& heights, double scale) {
  return image_like(heights, [&](std::size_t x, std::size_t y) {
    const auto height = [&](std::size_t dx, std::size_t dy) {
      return grey_of(pixel_at(heights, x + dx, y + dy)) * scale / 256;
    };
    const double here = height(0, 0), below = height(0, 1);
    return normal_pixel(glm::normalize(Vec3(here - height(1, 0), here - below, 1)) +
                        glm::normalize(Vec3(below - height(1, 1), here - below, 1)));
  });
}

Pixel sum_of_normals(const Pixel& first, const Pixel& second) {
  Vec3 normal = normal_of(first);
  // Some normal maps fade to zero at their edges.
  if (glm::length(normal) < 1) normal.z = std::sqrt(std::max(0.0, 1 - normal.x * normal.x - normal.y * normal.y));
  return normal_pixel(normal + Vec3(Vec2(normal_of(second)), 0));
}

Image smoothed_normals(const Image& normals) {
  return image_like(normals, [&](std::size_t x, std::size_t y) {
    Vec3 sum(0);
    for (std::size_t i = 0; i < 9; ++i) {
      const Pixel& pixel = pixel_at(normals, x + normals.width - 1 + i % 3, y + normals.height - 1 + i / 3);
      if (pixel[0] + pixel[1] + pixel[2] > 0) sum += normal_of(pixel);
    }
    return normal_pixel(sum);
  });
}

Image inverted(const Image& image, const Pixel& channels) {
  return changed(image, [&](Pixel pixel) {
    for (std::size_t c = 0; c < pixel.size(); ++c) pixel[c] = channels[c] != 0 ? to_byte(255 - pixel[c]) : pixel[c];
    return pixel;
  });
}

Image glow_of(const Image& added) {
  const LightScale scale;
  return changed(added, [&](const Pixel& pixel) {
    const Vec3 light = scale.light(pixel);
    return scale.pixel(light, std::max({light.x, light.y, light.z}));
  });
}

/// Exact for grey. The colour that a filter lets through is painted on, as bright as it would be on a usual wall.
Image shade_of(const Image& filter) {
  constexpr double usual_wall = 0.2;
  const LightScale scale;
  return changed(filter, [&](const Pixel& pixel) {
    const Vec3 passed = scale.light(pixel);
    const double least = std::min({passed.x, passed.y, passed.z});
    return scale.pixel((passed - least) * usual_wall, 1 - least);
  });
}

Pixel scaled_pixel(const Pixel& pixel, const Rgba& by) {
  return {to_byte(pixel[0] * by.x), to_byte(pixel[1] * by.y), to_byte(pixel[2] * by.z), to_byte(pixel[3] * by.w)};
}

}  // namespace

Image take_step(ImageStep step, std::span<const std::shared_ptr<const Image>> inputs, const Rgba& numbers) {
  using enum ImageStep;
  if (inputs.empty()) return {1, 1, {scaled_pixel({255, 255, 255, 255}, numbers)}};
  const Image &first = *inputs.front(), &last = *inputs.back();
  switch (step) {
    case file:
    case plain:
    case unknown: break;
    case heightmap: return normals_of_heights(first, numbers.x);
    case add_normals: return joined(first, last, sum_of_normals);
    case smooth_normals: return smoothed_normals(first);
    case add: return joined_by_channel(first, last, [](double a, double b) { return a + b; });
    case multiply: return joined_by_channel(first, last, [](double a, double b) { return a * b / 255; });
    case scale: return changed(first, [&](const Pixel& p) { return scaled_pixel(p, numbers); });
    case weigh_by_alpha: return changed(first, [](const Pixel& p) { return scaled_pixel(p, Rgba(p[3] / 255.0)); });
    case invert_alpha: return inverted(first, {0, 0, 0, 1});
    case invert_color: return inverted(first, {1, 1, 1, 0});
    case invert_green: return inverted(first, {0, 1, 0, 0});
    case make_intensity: return changed(first, [](const Pixel& p) { return Pixel{p[0], p[0], p[0], p[0]}; });
    case make_alpha: return changed(first, [](const Pixel& p) { return Pixel{255, 255, 255, to_byte(grey_of(p))}; });
    case combine:
      return joined(joined(first, *inputs[1], [](const Pixel& r, const Pixel& g) { return Pixel{r[0], g[0]}; }), last,
                    [](const Pixel& rg, const Pixel& b) { return Pixel{rg[0], rg[1], b[0], 255}; });
    case with_alpha:
      return joined(first, last, [](const Pixel& a, const Pixel& b) { return Pixel{a[0], a[1], a[2], b[3]}; });
    case gltf_normals:
      return changed(first,
                     [](const Pixel& p) { return normal_pixel(p[2] > 128 ? normal_of(p) * Vec3(1, -1, 1) : Vec3(0)); });
    case roughness:
      return changed(first,
                     [](const Pixel& p) { return Pixel{255, to_byte(255 - 11 * std::sqrt(grey_of(p))), 0, 255}; });
    case gltf_rmao: return changed(first, [](const Pixel& p) { return Pixel{p[2], p[0], p[1], 255}; });
    case glow: return glow_of(first);
    case shade: return shade_of(first);
  }
  return first;
}

}  // namespace d3map::mesh
