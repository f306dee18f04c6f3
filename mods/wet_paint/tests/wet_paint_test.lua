-- With value: mods.wet_paint.goal_cells = 15
describe("wet paint", function()
    local bomber

    ---@param x integer
    ---@param y integer
    ---@param seat integer
    local function paint(x, y, seat)
        world.spawn("paint", x, y, { painter = seat })
    end

    ---Drops a bomb in the top left corner, where range 3 reaches 1 + 2 + 2 cells, and lets it burn.
    local function blast()
        sim.tap("bomb")
        sim.tick(90 + 2 * 3 + 1)
    end

    before_each(function()
        for seat = 2, 4 do
            sim.seat("keyboard", seat)
        end
        sim.click_text("Battle")
        sim.click_text("Start")
        sim.tick_until(function()
            return state.screen == "play"
        end, 300)
        for _, block in ipairs(world.all("soft_block")) do
            block:remove()
        end
        for _, other in ipairs(world.all("bomber")) do
            if other.seat == 1 then
                bomber = other
            else
                other.bomb_limit, other.speed = 0, 0.0001
            end
        end
    end)

    it("covers each cell of a blast, a rival's paint included", function()
        paint(2, 1, 2)
        blast()
        assert.equal(5, world.count("paint"))
        assert.equal(1, world.at(2, 1, "paint").painter)
    end)

    for seat, cells in ipairs({ 3, 2 }) do
        it("of seat " .. seat .. " lets seat 1 walk " .. cells .. " cells in 24 ticks", function()
            for x = 1, 5 do
                paint(x, 1, seat)
            end
            sim.hold("right")
            sim.tick(24)
            assert.equal(1 + cells, bomber.x)
        end)
    end

    it("does not end the round one cell short of the goal", function()
        for x = 1, 9 do
            paint(x, 5, 1)
        end
        blast()
        assert.equal(0, #sim.events("round_ended"))
    end)

    it("wins the round at the goal", function()
        for x = 1, 10 do
            paint(x, 5, 1)
        end
        blast()
        assert.equal(1, sim.events("round_ended")[1].winner)
        assert.equal(1, state.players[1].wins)
    end)
end)
