#include "doomscript/events.hpp"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "doomscript/event_table.hpp"

namespace d3map::doomscript {
namespace {

std::vector<Event> read_event_tables(std::initializer_list<std::string_view> tables) {
  std::vector<Event> events;
  for (std::string_view table : tables) {
    while (!table.empty()) {
      const bool is_of_sys = table.front() == '@';
      if (is_of_sys) table.remove_prefix(1);
      const std::size_t open = table.find('('), close = table.find(')'), end = table.find(' ');
      events.push_back({table.substr(0, open), table.substr(open + 1, close - open - 1),
                        table.substr(close + 1, end - close - 1), is_of_sys});
      table.remove_prefix(end + 1);
    }
  }
  std::ranges::sort(events, {}, &Event::name);
  return events;
}

}  // namespace

std::span<const Event> events_of(Profile profile) {
  static const std::vector<Event> doom3 = read_event_tables({events_of_all, events_of_doom3});
  static const std::vector<Event> bfg = read_event_tables({events_of_all, events_of_doom3, events_of_bfg});
  static const std::vector<Event> darkmod = read_event_tables({events_of_all, events_of_darkmod});
  switch (profile) {
    case Profile::doom3: return doom3;
    case Profile::bfg: return bfg;
    case Profile::darkmod: return darkmod;
    default: return {};
  }
}

const Event* find_event(Profile profile, std::string_view name) {
  const std::span<const Event> events = events_of(profile);
  const auto found = std::ranges::lower_bound(events, name, {}, &Event::name);
  return found != events.end() && found->name == name ? &*found : nullptr;
}

}  // namespace d3map::doomscript
