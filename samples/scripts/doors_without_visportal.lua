-- A closed door blocks sight and sound only if it touches a working visportal.

local lowest_door = 64 -- anything lower is a lid or a hatch

local function is_door(entity)
  return entity:inherits("func_door") or entity:inherits("atdm:mover_door")
    or entity.classname:find("^atdm:mover_door_sliding")
end

local function touch(a, b)
  for _, axis in ipairs { "x", "y", "z" } do
    if a.min[axis] > b.max[axis] or a.max[axis] < b.min[axis] then return false end
  end
  return true
end

rule {
  id = "door-without-visportal",
  severity = "warning",
  summary = "A door that closes no visportal",
  remedy = "Put a visportal in the doorway, with its portal face inside the closed door.",
  whole_map = true,
  check = function()
    if not map.sealed then return skip("the map is not sealed") end
    local portals = map:portals()
    for _, entity in ipairs(map:entities()) do
      local box = is_door(entity) and entity:bounds()
      if box and box.max.z - box.min.z >= lowest_door then
        local closes = false
        for _, portal in ipairs(portals) do closes = closes or touch(box, portal.bounds) end
        if not closes then report(entity, ("%s closes no visportal"):format(entity.name)) end
      end
    end
  end,
}
