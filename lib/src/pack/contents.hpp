// The files of a mission's folder, and which of them belong in its release.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "assets/archive.hpp"
#include "d3map/lint.hpp"

namespace d3map::pack {

struct Item {
  /// Its game path. A folder that is left out whole ends in a slash.
  std::string path;
  /// The loose file, or else the mission's pk4 that holds it.
  std::filesystem::path file;
  std::uint64_t size = 0;
  /// Why it is not packed, such as "an editor's file". Empty if it is.
  std::string left_out;
  std::shared_ptr<const assets::Archive> archive;
  const assets::Archive::Entry* entry = nullptr;

  bool is_packed() const { return left_out.empty(); }
  /// Where users find it.
  std::string location() const;
  Result<base::Bytes> read() const;
  Result<base::Bytes> read_start(std::size_t bytes) const;
};

/// A finding that no lint rule makes. docs/pack.md lists the checks.
Finding fault(std::string check, std::string path, std::string message, std::string remedy);

class Contents {
 public:
  /// The files of the pk4s at the top of the folder are taken over, as the game mounts no pk4 within another. Those of
  /// `output`, and of any other earlier release, are not. `excluded` holds patterns for config::matches_path().
  static Result<Contents> read(const std::filesystem::path& mission, const std::filesystem::path& output,
                               const std::vector<std::string>& excluded);

  /// Sorted by path in lower case.
  const std::map<std::string, Item>& items() const { return items_; }
  std::vector<const Item*> packed() const;
  /// Null unless it is packed. Case does not matter.
  const Item* find(std::string_view path) const;
  /// The packed files whose paths start so.
  std::vector<const Item*> starting(std::string_view prefix) const;
  void leave_out(const Item& item, std::string reason);

  /// About files that cannot be packed as they are.
  const std::vector<Finding>& faults() const { return faults_; }
  /// Whether the pk4 at this place is one of the mission's sources.
  bool takes_files_from(const std::filesystem::path& archive) const;

 private:
  Status walk(const std::filesystem::path& folder, const std::string& below, std::vector<std::filesystem::path>& way);
  void add(Item item);
  void take_over(Item& archive, const std::filesystem::path& output);
  std::string reason_to_leave_out(const std::string& path) const;

  std::vector<std::string> excluded_;
  std::map<std::string, Item> items_;
  std::vector<Finding> faults_;
  std::vector<std::filesystem::path> source_archives_;
  std::size_t names_seen_ = 0;
};

}  // namespace d3map::pack
