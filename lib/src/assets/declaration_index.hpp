#pragma once

#include <array>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "assets/declaration_parsers.hpp"
#include "assets/declaration_scanner.hpp"
#include "assets/search_path.hpp"
#include "base/encoding.hpp"

namespace d3map::assets {

/// Where a declaration of any type is.
struct Declared {
  DeclarationType type = DeclarationType::other;
  /// Canonical.
  std::string_view name;
  const GameFile* file = nullptr;
  /// Its text, and the place of its name. A catalog has neither.
  std::optional<Body> body;
  const char* at = nullptr;
  /// Set on the one that wins: the game declares the name too, outside the mission.
  bool is_name_of_game = false;
};

/// The declarations of one type. A body is parsed when it is first asked for.
template <typename T>
class DeclarationTable {
 public:
  class Entry : public Declared {
   public:
    Entry(Declared declared, std::size_t rank, std::string canonical)
        : Declared(std::move(declared)), rank_(rank), parsed_{{std::move(canonical), file->path}} {
      name = parsed_.name;
    }
    Entry(Declared declared, std::size_t rank, const T* catalogued)
        : Declared(std::move(declared)), rank_(rank), value_(catalogued) {
      name = catalogued->name;
    }

    const T& value() const {
      if (body) std::call_once(once_, [&] { parse(*body, parsed_); });
      return *value_;
    }

   private:
    friend class DeclarationTable;
    /// The place of its file in the order of reading.
    std::size_t rank_;
    mutable std::once_flag once_;
    mutable T parsed_;
    const T* value_ = &parsed_;
  };

  /// Takes the arguments of an Entry. Those from a catalog are to come last, in the catalog's order.
  template <typename... Arguments>
  const Entry& add(Arguments&&... arguments) {
    Entry& entry = entries_.emplace_back(std::forward<Arguments>(arguments)...);
    Winner& winner = winners_.try_emplace(base::to_valid_utf8(entry.value_->name), Winner{&entry}).first->second;
    const bool is_name_of_game = winner.entry->is_name_of_game || !entry.file->in_mission;
    if (winner.entry->body && entry.rank_ < winner.entry->rank_) winner.entry = &entry;
    winner.entry->is_name_of_game = is_name_of_game;
    winner.in_base |= entry.file->in_base;
    return entry;
  }

  /// `name` is canonical.
  const Entry* find_entry(const std::string& name) const {
    const auto found = winners_.find(base::to_valid_utf8(name));
    return found == winners_.end() ? nullptr : found->second.entry;
  }
  const T* find(const std::string& name) const {
    const Entry* const entry = find_entry(name);
    return entry == nullptr ? nullptr : &entry->value();
  }
  /// Whether it is declared in a file of the base game, or in the mission's copy of one.
  bool is_in_base(const std::string& name) const {
    const auto found = winners_.find(name);
    return found != winners_.end() && found->second.in_base;
  }
  std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(winners_.size());
    for (const auto& [name, winner] : winners_) all.push_back(name);
    return all;
  }
  /// In the order of reading, with those that lose to an earlier one of their name.
  const std::deque<Entry>& entries() const { return entries_; }

 private:
  struct Winner {
    Entry* entry = nullptr;
    bool in_base = false;
  };
  std::deque<Entry> entries_;
  /// By the name in UTF-8, which is all that a catalog can hold.
  std::unordered_map<std::string, Winner> winners_;
};

/// Reads a game's declaration files in the engine's order, in which the first declaration of a name wins.
class DeclarationIndex {
 public:
  /// The search path and the catalog, which may be null, must outlive it.
  DeclarationIndex(const SearchPath& search_path, const Catalog* catalog, Profile profile);

  template <typename T>
  const DeclarationTable<T>& table() const {
    return std::get<DeclarationTable<T>>(tables_);
  }
  /// `type` is `fx` or a later one.
  const DeclarationTable<Plain>& table(DeclarationType type) const { return plain_tables_[plain_index(type)]; }
  /// The one that the engine uses, or null. `name` is canonical.
  const Declared* find(DeclarationType type, const std::string& name) const;
  std::vector<std::string> names(DeclarationType type) const;
  /// Those in the mission's files, in the order of reading, with those that lose to another of their name.
  std::span<const Declared* const> of_mission() const { return of_mission_; }
  std::span<const GameFile* const> files() const { return files_; }
  std::span<const Error> warnings() const { return warnings_; }
  /// One of the base game's declaration files could not be read.
  bool base_is_damaged() const { return base_is_damaged_; }

 private:
  static constexpr std::size_t plain_index(DeclarationType type) {
    return static_cast<std::size_t>(type) - static_cast<std::size_t>(DeclarationType::fx);
  }
  /// Calls `visit` with the table of this type.
  template <typename Self, typename Visit>
  static decltype(auto) with_table(Self& self, DeclarationType type, const Visit& visit);
  void leave_out(const GameFile& file, const std::string& reason);
  void read_files(const SearchPath& search_path, std::span<const DeclarationType> usual_types, Profile profile);
  void add(Declaration declaration, std::size_t rank, Profile profile);
  void add(const Catalog& catalog);

  /// In the order of reading. A source is null if the file is unreadable or only in the catalog.
  std::vector<const GameFile*> files_;
  std::vector<std::unique_ptr<base::SourceText>> sources_;
  std::tuple<DeclarationTable<ClassDef>, DeclarationTable<Material>, DeclarationTable<ModelDef>, DeclarationTable<Skin>,
             DeclarationTable<Sound>, DeclarationTable<Particle>>
      tables_;
  std::array<DeclarationTable<Plain>, 6> plain_tables_;
  std::vector<const Declared*> of_mission_;
  std::vector<Error> warnings_;
  bool base_is_damaged_ = false;
};

}  // namespace d3map::assets
