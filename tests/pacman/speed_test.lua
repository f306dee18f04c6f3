local helpers = require("helpers")

-- Each run is 11 cells with no junction, or 88 pixels.
local function assert_speed(percent, mover, x, y)
    helpers.send(mover, x, y, "right")
    local ticks = helpers.ticks_to(mover, (x + 11) % 28, y)
    assert.near(88 / (1.25 * percent / 100), ticks, 1.01)
end

local BANDS = {
    { levels = { 1 }, pacman = 80, hunting = 90, ghost = 75, frightened = 50, tunnel = 40, boosts = { 80, 85 } },
    { levels = { 2, 4 }, pacman = 90, hunting = 95, ghost = 85, frightened = 55, tunnel = 45, boosts = { 90, 95 } },
    {
        levels = { 5, 20 },
        pacman = 100,
        hunting = 100,
        ghost = 95,
        frightened = 60,
        tunnel = 50,
        boosts = { 100, 105 },
    },
    { levels = { 21, 256 }, pacman = 90, ghost = 95, tunnel = 50, boosts = { 100, 105 } },
}

for _, band in ipairs(BANDS) do
    for _, level in ipairs(band.levels) do
        describe("on level " .. level, function()
            it("Pac-Man runs at the speeds of the table", function()
                local pacman = helpers.play(level)
                helpers.only(nil)
                helpers.clear_row(32)
                assert_speed(band.pacman, pacman, 1, 32)
                assert_speed(band.pacman, pacman, 22, 17)
                if band.hunting then
                    after(1000, "fright_ended")
                    assert_speed(band.hunting, pacman, 1, 32)
                end
            end)

            it(
                "Blinky runs at the speeds of the table, where the tunnel overrules fright, and fright a boost",
                function()
                    helpers.play(level)
                    helpers.peace()
                    cancel("wave_ended")
                    local blinky = helpers.only("blinky")
                    assert_speed(band.ghost, blinky, 1, 32)
                    helpers.leave_dots(require("pacman.levels").value(content.levels.boost_dots_left))
                    assert_speed(band.boosts[1], blinky, 1, 32)
                    helpers.leave_dots(1)
                    assert_speed(band.boosts[2], blinky, 1, 32)
                    if band.frightened then
                        blinky.frightened = true
                        assert_speed(band.frightened, blinky, 1, 32)
                    end
                    assert_speed(band.tunnel, blinky, 22, 17)
                end
            )
        end)
    end
end

describe("speed", function()
    before_each(function()
        helpers.play()
        helpers.peace()
    end)

    it("is 150% for eyes", function()
        local blinky = helpers.send(helpers.only("blinky"), 1, 32, "right")
        blinky.status = "returning"
        assert.near(88 / 1.875, helpers.ticks_to(blinky, 12, 32), 1)
    end)

    it("is boosted for Blinky alone", function()
        helpers.leave_dots(1)
        assert_speed(75, helpers.only("pinky"), 1, 32)
    end)

    it("drops in columns 0 to 5 and 22 to 27 of the tunnel's row, and nowhere else", function()
        local ghosts, blinky = require("pacman.ghosts"), world.first("blinky")
        for x, percent in pairs({ [0] = 40, [5] = 40, [6] = 75, [21] = 75, [22] = 40, [27] = 40 }) do
            blinky:place(x, 17)
            assert.equal(percent, ghosts.speed_percent(blinky))
            blinky:place(x, 8)
            assert.equal(75, ghosts.speed_percent(blinky))
        end
    end)
end)
