-- A destroyed bomber comes back on his starting cell while he has tries left.
local tries = {}

---Those of the named fields that a bomber has changed. The rest go on following his kind.
---@param bomber Entity
---@param names string[]
---@return table fields
function tries.kit(bomber, names)
    local kit, kind = {}, content.kinds[bomber.kind]
    for _, name in ipairs(names) do
        if bomber[name] ~= kind[name] then
            kit[name] = bomber[name]
        end
    end
    return kit
end

---Notes what each player's bomber takes along to the next board.
function tries.keep_kits()
    for _, bomber in ipairs(world.all("bomber")) do
        if bomber.seat then
            state.players[bomber.seat].kit = tries.kit(bomber, content.rules.stages.kept_between_stages)
        end
    end
end

---A kit in which some amounts are added to the fields of the bomber's kind. No field falls below 0.
---@param amounts table<string, number>
---@return table fields
function tries.kit_with(amounts)
    local kit = {}
    for name, amount in pairs(amounts) do
        kit[name] = math.max(0, (content.kinds.bomber[name] or 0) + amount)
    end
    return kit
end

---Puts a player's bomber on the board, with the player's kit.
---@param player BombermanPlayer
---@param x integer
---@param y integer
---@return Entity
function tries.enter(player, x, y)
    local fields = player.kit or {}
    fields.seat, fields.brain = player.seat, player.brain
    player.bomber = world.spawn("bomber", x, y, fields)
    player.kit, player.out, player.goal = nil, nil, nil
    return player.bomber
end

---@param bomber Entity A destroyed one
function tries.spend(bomber)
    local player = state.players[bomber.seat]
    if player and bomber.tries > 1 then
        player.kit = tries.kit(bomber, content.rules.kept_on_return)
        player.kit.tries = bomber.tries - 1
        after(content.rules.return_ticks, "return_due", { seat = bomber.seat, x = bomber.start_x, y = bomber.start_y })
        return
    elseif player then
        player.out = true
    end
    emit("game_over", bomber, { seat = bomber.seat })
end

---@return integer? seat
local function free_seat()
    for seat, player in ipairs(state.players) do
        if not (player.bomber and player.bomber.alive) then
            return seat
        end
    end
end

-- A bomber from the legend, the console or a mod takes the first seat that has none.
on("spawn", "bomber", function(bomber)
    if not bomber.alive then
        return
    end
    bomber.start_x, bomber.start_y = bomber.x, bomber.y
    bomber.seat = bomber.seat or free_seat()
    if bomber.seat then
        state.players[bomber.seat].bomber = bomber
    end
end)

on("destroyed", "bomber", tries.spend)

on("return_due", function(due)
    if world.inside(due.x, due.y) and not world.at(due.x, due.y, "hard_block") then
        emit("returned", tries.enter(state.players[due.seat], due.x, due.y))
    else
        local player = state.players[due.seat]
        player.kit, player.out = nil, true
        emit("game_over", player.bomber, { seat = due.seat })
    end
end)

return tries
