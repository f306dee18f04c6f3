local forecast = require("bomberman.bot.forecast")
local game = require("bomberman.game")
local helpers = require("helpers")
local routes = require("bomberman.bot.routes")
local terrain = require("bomberman.bot.terrain")

local function bot_on(text)
    helpers.always_drop(nil)
    local bot, other = helpers.board(text)
    sim.seat("bot")
    return bot, other
end

describe("the forecast", function()
    it("knows where and when flames will be, through chains and blocks that burn first", function()
        helpers.always_drop(nil)
        helpers.board([[
            o.o.+..
            .#.#.#.
            ..o+..o
            =#.#.#.
        ]])
        local late = world.at(6, 2, "bomb")
        late.range = 6
        late:cancel("fuse_ended")
        late:after(120, "fuse_ended")
        world.at(0, 0, "bomb"):after(10, "fuse_ended")
        local view = forecast.make()
        for _ = 1, 160 do
            sim.tick()
            for y = 0, 3 do
                for x = 0, 6 do
                    local spans, foreseen = view.dangers[terrain.cell(view.land, { x = x, y = y })] or {}, false
                    for index = 1, #spans, 2 do
                        foreseen = foreseen or spans[index] <= world.tick() and world.tick() <= spans[index + 1]
                    end
                    assert.equal(world.at(x, y, "flame") ~= nil, foreseen)
                end
            end
        end
    end)
end)

describe("the bomber bot", function()
    it("bombs a soft block and takes cover", function()
        local bot = bot_on("@.+\n.##")
        sim.tick(150)
        assert.same({ 0, true }, { world.count("soft_block"), bot.alive })
    end)

    it("bombs a block again when a power-up stopped the flame", function()
        bot_on(".#....\n@#o..+\n......")
        world.at(2, 1, "bomb").range = 4
        world.spawn("kick", 3, 1, { harmful = true })
        sim.tick(260)
        assert.equal(0, world.count("soft_block"))
    end)

    it("drops no bomb without a way out", function()
        bot_on("@.+")
        sim.tick(150)
        assert.equal(0, #sim.events("bomb_dropped"))
    end)

    it("runs from another's bomb", function()
        local bot = bot_on("o@...")
        sim.tick(120)
        assert.is_true(bot.alive)
    end)

    it("waits for a flame to die down before it crosses", function()
        local bot = bot_on("@....")
        local powerup = world.spawn("kick", 4, 0)
        helpers.blast(1, 0, 1)
        sim.tick(70)
        assert.same({ true, false }, { bot.alive, powerup.alive })
    end)

    it("waits for a flame that is yet to come, when slipping in ahead of it leads nowhere", function()
        local bot = bot_on("..@o\n.###\n.###\n.###")
        world.at(3, 0, "bomb").range = 4
        world.spawn("bomb", 0, 3, { range = 4, fuse_ticks = 25 })
        sim.tick(0)
        assert.is_true(routes.best(forecast.make(), bot, 2).safe)
        sim.tick(130)
        assert.is_true(bot.alive)
    end)

    for _, power in ipairs({ "can_kick", "has_glove" }) do
        it("that " .. power:gsub("_", " ") .. " gets a bomb that shuts it in out of the way", function()
            local bot = bot_on("@o......")
            bot[power] = true
            sim.tick(130)
            assert.is_true(bot.alive)
        end)
    end

    it("collects power-ups", function()
        local bot = bot_on("@#.\n...")
        world.spawn("range_up", 2, 0)
        sim.tick(40)
        assert.equal(4, bot.range)
    end)

    it("hunts a rival", function()
        local bot, rival = bot_on("@......\n.#.#.#.\n......@")
        sim.tick(200)
        assert.same({ true, false }, { bot.alive, rival.alive })
    end)

    it("at Easy leaves a rival alone until the soft blocks are gone", function()
        local _, rival = bot_on("@....#+\n.#.#.##\n....@##")
        state.setup = { skill = 1 }
        sim.tick(100)
        assert.equal(0, #sim.events("bomb_dropped"))
        helpers.destroy_all("soft_block")
        sim.tick(250)
        assert.is_false(rival.alive)
    end)

    it("goes nearer to a monster that paces a short corridor once it has lost patience", function()
        bot_on("..@..\n.#.#.\n.....\n##=##\n#...#\n#####")
        local monster = helpers.monster(1, 4, "right")
        emit("board_changed")
        sim.tick_until(function()
            return not monster.alive
        end, 1200)
        assert.equal(1, sim.events("scored")[1].first.seat)
    end)

    it("sets off its remote bombs from cover", function()
        local bot = bot_on("@.+\n.##")
        bot.has_remote = true
        sim.tick(70)
        assert.same({ 0, true }, { world.count("soft_block"), bot.alive })
    end)

    it("keeps away from a monster", function()
        local bot = bot_on("..@..\n.###.\n.###.\n.....")
        bot.bomb_limit = 0
        helpers.monster(0, 0, "right")
        sim.tick(200)
        assert.is_true(bot.alive)
    end)

    it("keeps ahead of the closing blocks", function()
        helpers.battle({ "bot", "player" })
        helpers.destroy_all("soft_block")
        helpers.bomber(1):place(5, 1)
        helpers.bomber(2):place(7, 7)
        state.battle.ticks = 2699
        sim.tick(200)
        assert.is_true(helpers.bomber(1).alive)
    end)

    it("plays every seat with no menu under --bots", function()
        sim.restart({ bots = true })
        sim.tick(120)
        assert.same({ "play", 4 }, { state.screen, world.count("bomber") })
        assert.is_true(#sim.events("bomb_dropped") >= 4)
    end)

    it("clears the usual arena alone and unhurt", function()
        game.start({ mode = "practice", roles = { "bot" } })
        sim.tick_until(world.outcome, 20000)
        assert.same({ "win", 0, 0 }, { world.outcome(), world.count("soft_block"), #sim.events("hurt") })
    end)

    it("beats three seats that move and bomb at random", function()
        local brains = { "bomber", "random", "random", "random" }
        game.start({ mode = "battle", roles = { "bot", "bot", "bot", "bot" }, brains = brains, wins = 1, rounds = 1 })
        sim.tick_until(world.outcome, 3700)
        assert.equal("win", world.outcome())
    end)
end)

describe("practice", function()
    before_each(function()
        game.start({ mode = "practice", roles = { "player" } })
        helpers.reach("play")
    end)

    it("is lost at the first hurt, even with health to spare", function()
        local bomber = helpers.bomber(1)
        bomber.health, bomber.invincible = 2, nil
        helpers.blast(1, 1, 1)
        assert.equal("loss", world.outcome())
    end)

    it("is lost when blocks are left after 20,000 ticks", function()
        helpers.bomber(1):remove()
        sim.tick_until(world.outcome, 20000)
        assert.same({ "loss", 20000 }, { world.outcome(), world.tick() })
    end)
end)
