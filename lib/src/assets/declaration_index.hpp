#pragma once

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

/// The declarations of one type. A body is parsed when it is first asked for.
template <typename T>
class DeclarationTable {
 public:
  class Entry {
   public:
    Entry(std::string name, const GameFile& file, std::size_t rank, const Body& body)
        : rank_(rank), body_(body), parsed_{{std::move(name), file.path}} {}
    Entry(const T& catalogued, std::size_t rank) : rank_(rank), value_(&catalogued) {}

    const T& value() const {
      if (body_) std::call_once(once_, [&] { parse(*body_, parsed_); });
      return *value_;
    }

   private:
    friend class DeclarationTable;
    /// The place of its file in the order of reading.
    std::size_t rank_;
    std::optional<Body> body_;
    mutable std::once_flag once_;
    mutable T parsed_;
    const T* value_ = &parsed_;
  };

  /// Takes the arguments of an Entry. Those from a catalog are to come last, in the catalog's order.
  template <typename... Arguments>
  void add(const GameFile& file, Arguments&&... arguments) {
    const Entry& entry = entries_.emplace_back(std::forward<Arguments>(arguments)...);
    Winner& winner = winners_.try_emplace(base::to_valid_utf8(entry.value_->name), Winner{&entry}).first->second;
    if (winner.entry->body_ && entry.rank_ < winner.entry->rank_) winner.entry = &entry;
    winner.in_base |= file.in_base;
  }

  /// `name` is canonical.
  const T* find(const std::string& name) const {
    const auto found = winners_.find(base::to_valid_utf8(name));
    return found == winners_.end() ? nullptr : &found->second.entry->value();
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
    const Entry* entry = nullptr;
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
  std::span<const GameFile* const> files() const { return files_; }
  std::span<const Error> warnings() const { return warnings_; }
  /// One of the base game's declaration files could not be read.
  bool base_is_damaged() const { return base_is_damaged_; }

 private:
  template <typename T>
  DeclarationTable<T>& table_to_fill() {
    return std::get<DeclarationTable<T>>(tables_);
  }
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
  std::vector<Error> warnings_;
  bool base_is_damaged_ = false;
};

}  // namespace d3map::assets
