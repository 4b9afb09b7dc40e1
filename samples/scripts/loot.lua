-- The Dark Mod: is there enough loot for each loot objective, on each difficulty?

local difficulties = { [0] = "easy", "hard", "expert" }
local groups = { "loot_jewels", "loot_gold", "loot_goods" } -- by inv_loot_type

-- The amounts by group, and an entity whose worth is not known, if there is one.
local function count_loot(difficulty)
  local found, unknown = { loot_total = 0, loot_jewels = 0, loot_gold = 0, loot_goods = 0 }, nil
  for _, entity in ipairs(map:entities()) do
    local value = entity:number("inv_loot_value")
    if not value then
      if not game.whole and entity.classname:find("loot") then unknown = entity end
    elseif not entity:flag(("diff_%d_nospawn"):format(difficulty)) then
      found.loot_total = found.loot_total + value
      local group = groups[entity:number("inv_loot_type")]
      if group then found[group] = found[group] + value end
    end
  end
  return found, unknown
end

-- Each is { entity, key, group, amount, difficulties }.
local function loot_goals()
  local goals = {}
  for _, entity in ipairs(map:entities("*objectives*")) do
    for key, kind in pairs(entity:keys()) do
      local objective, component = key:match("^(obj%d+_)(%d+_)type$")
      local prefix = objective and objective .. component
      if prefix and kind == "item" and not entity:flag(prefix .. "not") then
        local specifier = entity:get(prefix .. "spec1")
        goals[#goals + 1] = {
          entity = entity,
          key = prefix .. "args",
          group = specifier == "overall" and "loot_total" or specifier == "group" and entity:get(prefix .. "spec_val1"),
          amount = entity:number(prefix .. "args") or 1,
          difficulties = entity:get(objective .. "difficulty") or "",
        }
      end
    end
  end
  return goals
end

rule {
  id = "loot-short",
  summary = "An objective asks for more loot than the map has",
  remedy = "Add loot, or lower the objective.",
  whole_map = true,
  check = function()
    local goals = loot_goals()
    for difficulty = 0, 2 do
      local found, unknown = count_loot(difficulty)
      if unknown then return skip(("the worth of %s is in the base game"):format(unknown.classname)) end
      emit { difficulty = difficulties[difficulty], loot = found.loot_total }

      for _, goal in ipairs(goals) do
        local applies = goal.difficulties == "" or goal.difficulties:find(tostring(difficulty), 1, true)
        if applies and found[goal.group] and found[goal.group] < goal.amount then
          local message = "the objective needs %s of %s, but on %s there is only %s"
          report(goal.entity, message:format(goal.amount, goal.group, difficulties[difficulty], found[goal.group]),
                 { key = goal.key })
        end
      end
    end
  end,
}
