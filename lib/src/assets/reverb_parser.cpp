#include <algorithm>

#include "assets/lexer.hpp"
#include "assets/limits.hpp"
#include "assets/mission_files.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/suggest.hpp"
#include "base/words.hpp"

namespace d3map::assets {
namespace {

/// Each lies between two bars, since some have blanks.
constexpr std::string_view first_version_settings =
    "|environment|environment size|environment diffusion|room|room hf|room lf|decay time|decay hf ratio|decay lf ratio|"
    "reflections|reflections delay|reflections pan|reverb|reverb delay|reverb pan|echo time|echo depth|modulation time|"
    "modulation depth|air absorption hf|hf reference|lf reference|room rolloff factor|flags|";
constexpr std::string_view second_version_settings =
    "density diffusion gain gainhf gainlf decay_time decay_hfratio decay_lfratio reflections_gain reflections_delay "
    "reflections_pan late_reverb_gain late_reverb_delay late_reverb_pan echo_time echo_depth modulation_time "
    "modulation_depth air_absorption_gainhf hfreference lfreference room_rolloff_factor decay_hflimit decayhf_limit";

/// Those of OpenAL.
std::vector<std::string> make_reverb_presets() {
  std::vector<std::string> presets;
  const auto add = [&](std::string_view prefix, std::string_view names) {
    for (const std::string_view name : base::split_words(names)) presets.push_back(std::string(prefix).append(name));
  };
  add("",
      "ALLEY ARENA AUDITORIUM BATHROOM CARPETEDHALLWAY CAVE CHAPEL CITY CONCERTHALL DIZZY DRUGGED DUSTYROOM FOREST "
      "GENERIC HALLWAY HANGAR LIVINGROOM MOUNTAINS PADDEDCELL PARKINGLOT PLAIN PSYCHOTIC QUARRY ROOM SEWERPIPE "
      "SMALLWATERROOM STONECORRIDOR STONEROOM UNDERWATER DOME_SAINTPAULS DOME_TOMB");
  for (const char* building : {"CASTLE_", "FACTORY_", "ICEPALACE_", "SPACESTATION_", "WOODEN_"}) {
    add(building, "ALCOVE CUPBOARD HALL LARGEROOM LONGPASSAGE MEDIUMROOM SHORTPASSAGE SMALLROOM");
    if (building != std::string_view("SPACESTATION_")) add(building, "COURTYARD");
  }
  add("CITY_", "ABANDONED LIBRARY MUSEUM STREETS SUBWAY UNDERPASS");
  add("DRIVING_", "COMMENTATOR EMPTYGRANDSTAND FULLGRANDSTAND INCAR_LUXURY INCAR_RACER INCAR_SPORTS PITGARAGE TUNNEL");
  add("MOOD_", "HEAVEN HELL MEMORY");
  add("OUTDOORS_", "BACKYARD CREEK DEEPCANYON ROLLINGPLAINS VALLEY");
  add("PIPE_", "LARGE LONGTHIN RESONANT SMALL");
  add("PREFAB_", "CARAVAN OUTHOUSE PRACTISEROOM SCHOOLROOM WORKSHOP");
  add("SPORT_", "EMPTYSTADIUM FULLSTADIUM GYMNASIUM LARGESWIMMINGPOOL SMALLSWIMMINGPOOL SQUASHCOURT STADIUMTANNOY");
  return presets;
}

/// It goes on after a fault where it can, so that one run shows them all.
class ReverbParser {
 public:
  ReverbParser(const base::SourceText& source, Profile profile)
      : source_(source), profile_(profile), lexer_(source.text()) {}

  NamesInFile run() {
    if (std::optional<Error> fault = fault_of_encoding(source_)) found_.faults.push_back(*std::move(fault));
    if (read_version())
      while (lexer_.peek() && read_reverb()) {
      }
    return std::move(found_);
  }

 private:
  bool fail(const Token& token, std::string message) {
    if (found_.faults.size() < limits::warnings_per_file)
      found_.faults.push_back(source_.error_at(token.at, std::move(message)));
    return false;
  }

  std::string_view keyword() const { return is_second_version_ ? "eaxreverb" : "reverb"; }

  bool read_version() {
    const Token word = lexer_.next(), number = lexer_.next();
    const bool takes_both = facts::has_reverb_presets(profile_);
    is_second_version_ = number.text == "2";
    if (word.text == "Version" && (number.text == "1" || (is_second_version_ && takes_both))) return true;
    return fail(word,
                takes_both ? "the file must start with Version 1 or Version 2" : "the file must start with Version 1");
  }

  bool read_reverb() {
    const Token word = lexer_.next(), name = lexer_.next();
    if (word.text != keyword())
      return fail(word, "expected " + std::string(keyword()) + ", but found " + base::in_quotes(word.text));
    if (!name || name.starts_line || name.kind == TokenKind::unclosed_string || name.is_brace())
      return fail(word, "this reverb needs a name in quotes on the same line");
    found_.names.push_back(name.text);
    if (!lexer_.accept('{')) return fail(name, "expected { after " + base::in_quotes(name.text));
    while (!lexer_.accept('}')) {
      Lexer ahead = lexer_;
      const Token setting = ahead.next();
      if (!setting || (setting.text == keyword() && ahead.next() && ahead.accept('{'))) {
        fail(name, "the reverb " + base::in_quotes(name.text) + " has no closing }");
        break;
      }
      read_setting(lexer_.next());
    }
    return true;
  }

  void read_setting(const Token& setting) {
    if (is_second_version_ && setting.is("preset")) return read_preset(setting);
    const bool is_known = is_second_version_ ? setting.is_one_of(second_version_settings)
                                             : first_version_settings.find('|' + std::string(setting.text) + '|') !=
                                                   std::string_view::npos;
    if (!is_known) {
      fail(setting, base::in_quotes(setting.text) + " is not a setting of a reverb");
      return lexer_.skip_arguments();
    }
    // Flags may be in hexadecimal.
    if (setting.is("flags")) return lexer_.skip_arguments();
    const int count = base::ends_ignoring_case(setting.text, "pan") ? 3 : 1;
    for (int i = 0; i < count; ++i) {
      lexer_.accept('-');
      if (lexer_.peek().kind != TokenKind::number) {
        fail(setting, base::in_quotes(setting.text) + (count == 1 ? " needs a number" : " needs three numbers"));
        return lexer_.skip_arguments();
      }
      lexer_.next_whole();
    }
  }

  void read_preset(const Token& setting) {
    static const std::vector<std::string> presets = make_reverb_presets();
    const Token name = lexer_.peek().is_brace() ? Token{} : lexer_.next();
    const bool is_known = name.kind == TokenKind::number
                              ? base::leading_number(name.text) < static_cast<double>(presets.size())
                              : std::ranges::any_of(presets, [&](std::string_view each) { return name.is(each); });
    if (is_known || found_.faults.size() == limits::warnings_per_file) return;
    fail(name ? name : setting, "there is no preset " + base::in_quotes(name.text) +
                                    ", so the game drops this reverb and all after it" +
                                    base::did_you_mean(base::nearest_name(name.text, presets)));
  }

  const base::SourceText& source_;
  Profile profile_;
  Lexer lexer_;
  NamesInFile found_;
  bool is_second_version_ = false;
};

}  // namespace

NamesInFile parse_reverbs(const base::SourceText& source, Profile profile) {
  return ReverbParser(source, profile).run();
}

}  // namespace d3map::assets
