-- Keeps the right tune looping, from one function that says which tune suits the match.
local music = {}

---@class MusicOptions
---@field fade_seconds? number The old tune fades out while the new one fades in
---@field enabled? fun(): any There is silence while it returns false

---Loops the tune that `source.tune()` names after each of some events. Call it while scripts load.
---The function is looked up each time, so a mod can override it.
---@param source { tune: fun(): string? } A module. `nil` from its `tune` is silence
---@param events string[] Such as `{ "screen_changed" }`, or `{ "tick_end" }` to ask in every tick
---@param options? MusicOptions
function music.follow(source, events, options)
    if type(source) ~= "table" or type(events) ~= "table" then
        error("music.follow: give a table that has a function tune, and then a list of events", 2)
    end
    local given = options or {}
    for name in pairs(given) do
        if name ~= "fade_seconds" and name ~= "enabled" then
            error("music.follow: there is no option " .. tostring(name), 2)
        end
    end
    local fade = given.fade_seconds and { fade_seconds = given.fade_seconds }

    local function play()
        local is_enabled = not given.enabled or given.enabled()
        audio.music(is_enabled and source.tune() or nil, fade)
    end

    for _, event in ipairs(events) do
        on(event, play)
    end
end

return music
