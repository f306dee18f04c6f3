-- Remote control: bombs with no fuse, which their owner sets off.
local bombs = require("bomberman.bombs")

local remote = {}

---The oldest of an actor's remote bombs on the ground.
---@param actor Entity
---@return Entity?
function remote.next_bomb(actor)
    for _, bomb in ipairs(bombs.of(actor)) do
        if bomb.remote and bomb:is("grounded_bomb") then
            return bomb
        end
    end
end

on("action_command", "actor", function(actor, command)
    local bomb = command.action == "remote" and remote.next_bomb(actor)
    if bomb then
        bombs.detonate(bomb)
    end
end)

-- With nobody left to set them off, they would block the board for ever.
on("destroyed", "actor", function(actor)
    for _, bomb in ipairs(bombs.of(actor)) do
        if bomb.remote then
            bomb.remote, bomb.sprite = nil, nil
            bombs.light_fuse(bomb)
            if not bomb:is("grounded_bomb") then
                bomb:pause("fuse_ended")
            end
        end
    end
end)

return remote
