#include "format/json_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "format/diagnosis.hpp"
#include "format/lexer.hpp"

namespace d3map::format {
namespace {

constexpr std::size_t deepest_nesting = 32;

/// Tells how far the parser has read, which its events do not.
struct TrackedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  const char** reached;

  reference operator*() const { return *at; }
  TrackedIterator& operator++() {
    *reached = ++at;
    return *this;
  }
  bool operator==(const TrackedIterator& other) const { return at == other.at; }
};

}  // namespace

class JsonTree::Builder final : public nlohmann::json::json_sax_t {
 public:
  using Type = JsonValue::Type;
  Builder(JsonTree& tree, std::string_view text) : tree_(tree), text_(text), reached_(text.data()), seen_(reached_) {}

  void build() {
    nlohmann::json::sax_parse(TrackedIterator{text_.data(), &reached_},
                              TrackedIterator{text_.data() + text_.size(), &reached_}, this);
  }

  bool null() override { return add(Type::null); }
  bool boolean(bool value) override { return add(Type::boolean, value ? 1 : 0); }
  bool number_integer(number_integer_t value) override {
    return add(Type::number, value == 0 ? -0.0 : static_cast<double>(value));
  }
  bool number_unsigned(number_unsigned_t value) override { return add(Type::number, static_cast<double>(value)); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(Type::number, value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(string_t& name) override { return string(name); }
  bool string(string_t& text) override {
    add(Type::string);
    tree_.values_.back().string_ = &tree_.strings_.emplace_back(text);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(Type::object); }
  bool start_array(std::size_t /*size*/) override { return open(Type::array); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    tree_.values_[open_.back()].span_ = static_cast<std::uint32_t>(tree_.values_.size() - open_.back());
    open_.pop_back();
    seen_ = reached_;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    if (position > text_.size()) throw SyntaxError{reached_, "unexpected end of file: the JSON is truncated"};
    const char* const at = text_.data() + std::max<std::size_t>(position, 1) - 1;
    if (is_conflict_marker(at)) throw SyntaxError{at, *known_cause(text_, at)};
    std::string_view cause = error.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
    throw SyntaxError{
        at, fmt::format("malformed JSON: {}", cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120)))};
  }

 private:
  bool add(Type type, double number = 0) {
    while (seen_ < reached_ && (base::is_blank(*seen_) || *seen_ == ',' || *seen_ == ':')) ++seen_;
    JsonValue& value = tree_.values_.emplace_back();
    value.at_ = std::exchange(seen_, reached_);
    value.type_ = type;
    value.number_ = number;
    return true;
  }

  bool open(Type type) {
    if (open_.size() == deepest_nesting) throw SyntaxError{reached_ - 1, "this JSON is nested too deeply to be a map"};
    open_.push_back(tree_.values_.size());
    return add(type);
  }

  JsonTree& tree_;
  std::string_view text_;
  const char* reached_;
  /// The end of the last value or bracket.
  const char* seen_;
  std::vector<std::size_t> open_;
};

JsonTree::JsonTree(std::string_view text) { Builder(*this, text).build(); }

void JsonValue::fail(std::string message) const { throw SyntaxError{at_, std::move(message)}; }

void JsonValue::require(Type type, std::string_view wanted) const {
  if (type_ != type) fail(fmt::format("expected {}", wanted));
}

bool JsonValue::boolean() const {
  require(Type::boolean, "true or false");
  return number_ != 0;
}

double JsonValue::number() const {
  require(Type::number, "a number");
  return number_;
}

std::int64_t JsonValue::integer(double least, double most) const {
  if (number() != std::floor(number_) || number_ < least || number_ > most)
    fail(fmt::format("expected a whole number from {} to {}", least, most));
  return static_cast<std::int64_t>(number_);
}

const std::string& JsonValue::string() const {
  require(Type::string, "a string");
  return *string_;
}

std::vector<const JsonValue*> JsonValue::items(std::optional<std::size_t> count) const {
  require(Type::array, "an array");
  std::vector<const JsonValue*> all;
  for (const JsonValue* item = this + 1; item != end(); item = item->end()) all.push_back(item);
  if (count && all.size() != *count) fail(fmt::format("expected {} items, found {}", *count, all.size()));
  return all;
}

std::vector<JsonValue::Member> JsonValue::members() const {
  require(Type::object, "an object");
  std::vector<Member> all;
  for (const JsonValue* name = this + 1; name != end(); name = name[1].end()) all.push_back({name[0], name[1]});
  return all;
}

const JsonValue* JsonValue::find(std::string_view name) const {
  require(Type::object, "an object");
  for (const JsonValue* key = this + 1; key != end(); key = key[1].end())
    if (*key->string_ == name) return key[1].type_ == Type::null ? nullptr : key + 1;
  return nullptr;
}

const JsonValue& JsonValue::get(std::string_view name) const {
  const JsonValue* value = find(name);
  if (value == nullptr) fail(fmt::format("this object lacks \"{}\"", name));
  return *value;
}

void JsonValue::allow(std::initializer_list<std::string_view> names) const {
  std::uint64_t seen = 0;
  for (const Member& member : members()) {
    const std::string& name = member.name.string();
    const auto index = std::ranges::find(names, name) - names.begin();
    if (index == std::ssize(names)) {
      const std::optional<std::string_view> meant = base::nearest_name(name, names);
      member.name.fail(fmt::format("{} does not belong here{}", base::in_quotes(name),
                                   meant ? fmt::format("; did you mean \"{}\"?", *meant) : ""));
    }
    const std::uint64_t bit = std::uint64_t{1} << index;
    if ((std::exchange(seen, seen | bit) & bit) != 0) member.name.fail(base::in_quotes(name) + " is given twice");
  }
}

}  // namespace d3map::format
