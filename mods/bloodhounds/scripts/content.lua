-- The stages are a list, which RON can append to but not reach into.
for _, stage in ipairs(content.stages) do
    stage.monsters = stage.monsters or {}
    stage.monsters.bloodhound = content.rules.bloodhounds.per_stage
end
