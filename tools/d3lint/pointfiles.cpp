#include "d3lint/pointfiles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "common/log.hpp"

namespace d3map::tools {
namespace {

/// "128_m64_0", in the manner of The Dark Mod's dmap.
std::string name_of(const Vec3& position) {
  std::string name = base::format_position(position, 0);
  std::ranges::replace(name, ' ', '_');
  std::ranges::replace(name, '-', 'm');
  return name;
}

std::string pointfile_text(const std::vector<Vec3>& trail) {
  std::string text;
  for (const Vec3& point : trail) text += fmt::format("{:.6f} {:.6f} {:.6f}\n", point.x, point.y, point.z);
  return text;
}

}  // namespace

std::string PointfileWriter::unused_name(const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; !taken_.insert(base::to_lower(name)).second; ++number)
    name = fmt::format("{}_{}", wanted, number);
  return name;
}

Status PointfileWriter::write(const Outcome& outcome) {
  std::string map;
  for (const Finding& finding : outcome.findings) {
    if (finding.trail.empty()) continue;
    if (map.empty()) map = outcome.path == "-" ? "stdin" : base::path_text(std::filesystem::path(outcome.path).stem());
    const bool is_leak = finding.rule == "leak";
    const std::string name = unused_name(is_leak ? map : map + "_portal_" + name_of(finding.trail.front()));
    const std::filesystem::path file = folder_ / (name + ".lin");
    // If this fails, so does the writing, which says why.
    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    if (Status written = base::write_file(file, pointfile_text(finding.trail)); !written) return written;
    log_note(fmt::format("{}: the way {} {}", base::path_text(file), is_leak ? "out past" : "around the visportal at",
                         base::format_position(finding.position.value_or(finding.trail.back()))));
  }
  return success;
}

}  // namespace d3map::tools
