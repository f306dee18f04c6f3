-- The swarm workload as a DeepMind Lab2D level.
local grid_world = require("system.grid_world")
local random = require("system.random")
local DIRS = { "N", "E", "S", "W" }
local api = {}

function api:init(settings)
    self.n = tonumber(settings.walkers)
    self.side = math.ceil(math.sqrt(self.n * 10))
    self.world = grid_world.World({
        renderOrder = { "floor", "body" },
        updateOrder = { "walk" },
        states = {
            walker = { layer = "body", sprite = "W", groups = { "walkers" }, contact = "walker" },
            coin = { layer = "floor", sprite = "C" },
        },
    })
end

function api:observationSpec()
    return { { name = "COUNTS", type = "String" } }
end
function api:observation()
    return self.bumps .. " " .. self.coins
end

function api:start(_, seed)
    random:seed(seed)
    self.bumps, self.coins = 0, 0
    local last = self.side - 1
    local function anywhere()
        return { random:uniformInt(0, last), random:uniformInt(0, last) }
    end
    self.grid = self.world:createGrid({
        size = { width = self.side, height = self.side },
        stateCallbacks = {
            walker = {
                onUpdate = {
                    walk = function(grid, me)
                        grid:moveAbs(me, DIRS[random:uniformInt(1, 4)])
                    end,
                },
                onBlocked = function()
                    self.bumps = self.bumps + 1
                end,
            },
            coin = {
                onContact = {
                    walker = {
                        enter = function(grid, me)
                            self.coins = self.coins + 1
                            grid:teleport(me, anywhere())
                        end,
                    },
                },
            },
        },
    })
    for _, state in ipairs({ "walker", "coin" }) do
        local placed = 0
        while placed < self.n do
            if self.grid:createPiece(state, { pos = anywhere(), orientation = "N" }) then
                placed = placed + 1
            end
        end
    end
    self.grid:setUpdater({ update = "walk", group = "walkers" })
end

function api:advance()
    self.grid:update(random)
    return true, 0
end

return api
