// Three-way merging of maps by meaning. docs/merge.md says what merges and what is a conflict.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "d3map/level.hpp"
#include "format/sidecar.hpp"

namespace d3map::merge {

enum class Side : std::uint8_t { ours, theirs };
std::string_view to_string(Side side);

/// One state of the map. A side file that does not fit it counts as saying nothing.
struct Version {
  Level level;
  std::optional<format::Sidecar> side_file;
};

/// What becomes of the side file that the merge makes, when git is in charge.
enum class SideFileFate : std::uint8_t {
  written,
  /// Git keeps that side's file as it is. If it does not describe the result, that is a conflict.
  ours_stays,
  theirs_stays,
  /// It cannot be merged now, which is a conflict.
  unknown,
};

struct Options {
  /// The side that wins every conflict. Without one, conflicts are marked in the map.
  std::optional<Side> winner;
  SideFileFate side_file = SideFileFate::written;
};

struct Conflict {
  enum class Kind : std::uint8_t { key, removal, shape, texture, parent, side_file };

  Kind kind = Kind::key;
  /// Such as "lamp_1 (light)" or "a brush of worldspawn".
  std::string subject;
  /// Such as `key "_color"`.
  std::string aspect;
  /// A key's value, or what that side did. Nothing for a key that it does not have.
  std::optional<std::string> base;
  std::optional<std::string> ours;
  std::optional<std::string> theirs;
  Vec3 position{0};
  /// The name of the entity that marks it in the result. Empty if it has been settled.
  std::string marker;
};
std::string_view to_string(Conflict::Kind kind);

/// An entity of theirs that had to give up its name.
struct Renaming {
  std::string from;
  std::string to;
};

/// Something that is wrong with the result, and with neither side.
struct Damage {
  enum class Kind : std::uint8_t { leak, link, overlap, emptied };

  Kind kind = Kind::leak;
  std::string message;
  Vec3 position{0};
};
std::string_view to_string(Damage::Kind kind);

struct Work;

class Merged {
 public:
  /// Uses up the versions. Fails if the sides are in different dialects, or are no map text.
  static Result<Merged> of(Version base, Version ours, Version theirs, const Options& options = {});
  Merged(Merged&&) noexcept;
  Merged& operator=(Merged&&) noexcept;
  ~Merged();

  const Map& map() const;
  const std::vector<Conflict>& conflicts() const;
  const std::vector<Renaming>& renamings() const;
  /// Such as of a side file that did not fit its map.
  const std::vector<Error>& warnings() const;

  /// These three may run at the same time. The map's bytes have been read back.
  Result<std::string> map_bytes() const;
  /// Nothing if neither side has a side file.
  std::optional<std::string> side_file_bytes() const;
  Result<std::vector<Damage>> find_damage() const;

 private:
  explicit Merged(std::unique_ptr<Work> work);
  std::unique_ptr<Work> work_;
};

}  // namespace d3map::merge
