-- Models that touch nothing: no floor, no wall and no other prop.

local tolerance = tonumber(args.tolerance) or 2

local function touches_something(entity, box)
  local margin = vec(tolerance, tolerance, tolerance)
  for _, node in ipairs(map:in_box(box.min - margin, box.max + margin)) do
    local has_surface = node.kind ~= "entity" or node:get("model")
    if node ~= entity and has_surface and not node.classname:find("^trigger_") then return true end
  end
  return false
end

rule {
  id = "floating-prop",
  severity = "warning",
  summary = "A model that hangs in the air",
  remedy = "Lower it to the surface below.",
  needs_game = true, -- for the sizes of the models
  whole_map = true,
  check = function()
    for _, entity in ipairs(map:entities()) do
      local model = game.model(entity:get("model") or "")
      if model and model.bounds and not entity:get("bind") and not entity:flag("hide") then
        local box = entity:bounds()
        if not touches_something(entity, box) then
          local foot = (box.min + box.max) / 2
          foot.z = box.min.z
          local hit = map:ray(foot, foot - vec(0, 0, 4096), { ignore = entity, solid = true })
          report(entity, hit and ("%s floats %.0f units above %s"):format(entity.name, hit.distance, hit.material)
                             or ("%s has nothing below it"):format(entity.name))
        end
      end
    end
  end,
}
