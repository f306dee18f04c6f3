-- What is true after every tick of any game. `gridwright check bomberman` tries these.

invariant("nobody stands in a hard block", function()
    for _, actor in ipairs(world.all("actor")) do
        if world.at(actor.x, actor.y, "hard_block") then
            return false, actor
        end
    end
end)

invariant("whoever is on the board has health left", function()
    for _, actor in ipairs(world.all("actor")) do
        if actor.health <= 0 then
            return false, ("%s has %s"):format(tostring(actor), actor.health)
        end
    end
end)

invariant("a bomber has a seat of his own, and a try left", function()
    for _, bomber in ipairs(world.all("bomber")) do
        local player = state.players[bomber.seat]
        if player and (player.bomber ~= bomber or player.out or bomber.tries < 1) then
            return false, bomber
        end
    end
end)

invariant("no bomber has more bombs out than his limit", function()
    local counts = {}
    for _, bomb in ipairs(world.all("bomb")) do
        local owner = bomb.owner
        if owner and owner.alive and owner.bomb_limit then
            counts[owner.id] = (counts[owner.id] or 0) + 1
            if counts[owner.id] > owner.bomb_limit then
                return false, ("%s has %s"):format(tostring(owner), counts[owner.id])
            end
        end
    end
end)

invariant("a bomb on the ground shares its cell with no bomb or block", function()
    for _, bomb in ipairs(world.all("grounded_bomb")) do
        if #world.all_at(bomb.x, bomb.y, "grounded_bomb") > 1 or world.at(bomb.x, bomb.y, "block") then
            return false, bomb
        end
    end
end)

invariant("every bomb has a fuse, or a living owner with its remote control", function()
    for _, bomb in ipairs(world.all("bomb")) do
        if not (bomb:ticks_left("fuse_ended") or bomb.remote and bomb.owner.alive) then
            return false, bomb
        end
    end
end)

invariant("a carried bomb is with a living carrier", function()
    for _, bomb in ipairs(world.all("carried_bomb")) do
        local carrier = bomb.carrier
        if not (carrier.alive and carrier.carrying == bomb and carrier.x == bomb.x and carrier.y == bomb.y) then
            return false, bomb
        end
    end
end)

invariant("nobody wins more rounds than a battle needs, or than were played", function()
    local battle, total = state.battle, 0
    if not battle then
        return
    end
    for _, player in ipairs(state.players) do
        total = total + player.wins
        if player.wins > battle.wins_needed or total > battle.round then
            return false, ("seat %s has %s wins in round %s"):format(player.seat, player.wins, battle.round)
        end
    end
end)

invariant("no arm of a blast enters a hard block or a passage", function()
    for _, flame in ipairs(world.all("flame")) do
        local x, y = flame.x, flame.y
        if flame.direction and (world.at(x, y, "hard_block") or world.at(x, y, "passage")) then
            return false, flame
        end
    end
end)

invariant("a bomber has taken the power-up under him, unless a block or a bomb is in the way", function()
    for _, bomber in ipairs(world.all("bomber")) do
        local x, y = bomber.x, bomber.y
        if world.at(x, y, "powerup") and not world.at(x, y, "block") and not world.at(x, y, "bomb") then
            return false, bomber
        end
    end
end)

invariant("whoever rides the edge is out of the round, and has one bomb at most", function()
    for seat in pairs(state.battle and state.battle.riders or {}) do
        local player, thrown = state.players[seat], 0
        for _, bomb in ipairs(world.all("bomb")) do
            thrown = thrown + (bomb.from_edge and bomb.owner == player.bomber and 1 or 0)
        end
        if not player.out or player.bomber.alive or thrown > 1 then
            return false, "seat " .. seat
        end
    end
end)

invariant("a boss is either on the ground and will leap, or in the air and will land", function()
    for _, boss in ipairs(world.all("lair_boss")) do
        local in_air = boss.leap ~= nil
        if boss:is("monster") == in_air or not boss:ticks_left(in_air and "boss_fell" or "boss_crouched") then
            return false, boss
        end
    end
end)

invariant("gentle speed-ups keep a bomber within their limit", function()
    for _, bomber in ipairs(state.setup and state.setup.gentle and world.all("bomber") or {}) do
        if bomber.speed > content.rules.gentle.most_cells_per_tick then
            return false, bomber
        end
    end
end)
