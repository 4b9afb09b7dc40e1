#include "assets/file_kinds.hpp"

#include <algorithm>
#include <initializer_list>

#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace d3map::assets {
namespace {

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::any_of(extensions, [&](std::string_view each) { return base::ends_ignoring_case(path, each); });
}

std::string stem_of(std::string_view path) { return std::string(path.substr(0, path.rfind('.'))); }

/// Doom 3 turns dots into `_`, and separators after the fourth into spaces.
std::string flattened(std::string name) {
  int separators = 0;
  for (char& c : name) {
    if (c == '.') c = '_';
    if ((c == '/' || c == '\\') && ++separators > 4) c = ' ';
  }
  return name;
}

}  // namespace

bool is_model_path(std::string_view path, Profile profile) {
  const auto ends_path = [&](std::string_view extension) { return base::ends_ignoring_case(path, extension); };
  return has_extension(path, {".ase", ".lwo", ".ma", ".md5mesh", ".md3", ".liquid"}) ||
         std::ranges::any_of(base::split_words(facts::further_model_formats(profile)), ends_path);
}

bool is_image_path(std::string_view path) {
  return has_extension(path, {".tga", ".jpg", ".png", ".dds", ".bmp", ".pcx"});
}

bool is_sample_path(std::string_view path) { return has_extension(path, {".ogg", ".wav"}); }

bool is_stored_in_pk4(std::string_view path) {
  return has_extension(path, {".ogg", ".roq", ".avi", ".mp4", ".m4v", ".jpg", ".png"});
}

bool is_named_by_path(std::string_view path) {
  return has_extension(path, {".script", ".gui", ".guicode", ".pd", ".md5anim", ".md5camera", ".cm", ".lang", ".srt",
                              ".efx", ".roq", ".mp4", ".m4v", ".avi"});
}

std::vector<std::string> image_paths(std::string_view image, Profile profile) {
  const bool modern = facts::loads_png(profile);
  const std::string stem = is_image_path(image) ? stem_of(image) : std::string(image);
  // The engine looks in dds/ first, but the source image has the size that editors use, and can be exported.
  std::vector<std::string> paths;
  if (is_image_path(image) && (modern || !has_extension(image, {".png"}))) paths.emplace_back(image);
  paths.insert(paths.end(), {stem + ".tga", stem + ".jpg"});
  if (modern) paths.insert(paths.end(), {stem + ".png", stem + ".bmp"});
  paths.push_back("dds/" + (modern ? stem : flattened(stem)) + ".dds");
  return paths;
}

std::vector<std::string> sample_paths(std::string_view sample) {
  const std::string stem = is_sample_path(sample) ? stem_of(sample) : std::string(sample);
  return {stem + ".ogg", stem + ".wav"};
}

}  // namespace d3map::assets
