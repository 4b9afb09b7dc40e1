-- What testers leave behind. Copy this into your mission, and adapt the settings.

-- Where the player must start, such as "-192 0 0". With nil, any place will do.
local start = args.start
-- Lua patterns, for classes and names in lower case.
local test_classes = { "key_master", "master_key" }
local test_names = { "master_?key", "^test_", "^debug_", "^tmp_" }

local function matches_any(text, patterns)
  for _, pattern in ipairs(patterns) do
    if text:lower():find(pattern) then return true end
  end
  return false
end

rule {
  id = "release-player-start",
  summary = "The player does not start in the one right place",
  remedy = "Delete the starts that were for testing, and move the real one back.",
  whole_map = true,
  check = function()
    local starts = map:entities("info_player_start")
    if #starts == 0 then return report(nil, "there is no player start") end
    for i = 2, #starts do report(starts[i], "there is more than one player start") end
    if not start then return end

    local x, y, z = start:match("^(%S+) (%S+) (%S+)$")
    local wanted = vec(assert(tonumber(x), "start must be three numbers"), tonumber(y), tonumber(z))
    if ((starts[1].position or vec()) - wanted):length() > 1 then
      report(starts[1], "the player should start at " .. start, { key = "origin" })
    end
  end,
}

rule {
  id = "release-test-entity",
  summary = "An entity that was only for testing",
  remedy = "Delete it.",
  check = function()
    for _, entity in ipairs(map:entities()) do
      if matches_any(entity.classname, test_classes) or matches_any(entity.name or "", test_names) then
        report(entity, ("%s is only for testing"):format(entity.name or entity.classname))
      end
    end
  end,
}
