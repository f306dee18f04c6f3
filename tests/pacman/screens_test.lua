local helpers = require("helpers")
local scores = require("lib.scores")

local function open_menu(stored)
    sim.restart({ profile = stored or { options = { name = "ADA" } } })
    sim.tap("confirm")
end

local function tap(...)
    for _, action in ipairs({ ... }) do
        sim.tap(action)
    end
end

local function place_of(text)
    for _, drawn in ipairs(sim.texts()) do
        if drawn.text == text then
            return drawn
        end
    end
    error(text .. " is not on the screen")
end

local function sprites(pattern, from_y, to_y)
    return require("lib.lists").filter(sim.sprites(), function(sprite)
        return sprite.name:match(pattern) and sprite.y >= from_y and sprite.y < to_y
    end)
end

describe("the menu", function()
    it("has the title at the top, running ghosts in the middle, and its buttons at the bottom", function()
        open_menu()
        assert.equal(1, #sprites("title", 0, 48))
        local ghosts = sprites("^ghosts", 72, 144)
        assert.equal(4, #ghosts)
        sim.tick(10)
        assert.is_true(sprites("^ghosts", 72, 144)[1].x > ghosts[1].x)
        for _, label in ipairs({ "PLAY GAME", "SETTINGS", "RECORDS" }) do
            assert.is_true(place_of(label).y > 144)
        end
    end)
end)

describe("the first screens", function()
    it("are a splash, then a name, then the menu", function()
        assert.is_true(sim.shows("LOADING"))
        sim.tick(120)
        assert.is_true(sim.shows("YOUR NAME"))
        sim.type("Adx\ba")
        sim.tap("confirm")
        assert.equal("Ada", profile.get("options").name)
        assert.is_true(sim.shows("PLAY GAME"))
    end)

    it("take a name by touch alone", function()
        sim.click(100, 100)
        for _, key in ipairs({ "J", "O", "OK" }) do
            sim.click_text(key)
        end
        assert.same({ "JO", "title" }, { state.options.name, state.screen })
    end)

    it("take a name by pad alone", function()
        tap("confirm", "down", "confirm", "up", "confirm")
        assert.matches("^%u$", state.options.name)
        assert.equal("title", state.screen)
    end)

    it("name a player who gives no name", function()
        tap("confirm", "confirm")
        assert.equal("PLAYER", state.options.name)
    end)

    it("ask for no name that is already stored", function()
        open_menu()
        assert.equal("title", state.screen)
    end)
end)

describe("settings", function()
    it("change by keys, are stored, and shape the next game", function()
        open_menu()
        tap("down", "confirm", "confirm", "down", "right", "down", "left", "back")
        local stored = profile.get("options")
        assert.same({ name = "ADA", sound = false, lives = 4, level = 256 }, stored)
        open_menu({ options = stored })
        sim.tap("confirm")
        assert.same({ "play", 4, 256 }, { state.screen, state.lives, state.level })
    end)

    it("change by touch alone, the name too", function()
        open_menu()
        for _, text in ipairs({ "SETTINGS", "STARTING LIVES", "STARTING LEVEL", "NAME: ADA", "M", "OK", "BACK" }) do
            sim.click_text(text)
        end
        assert.same({ name = "ADAM", sound = true, lives = 4, level = 2 }, profile.get("options"))
        assert.equal("title", state.screen)
    end)

    it("fall back to the defaults where stored values make no sense", function()
        open_menu({ options = { name = "ADA", lives = 99, level = "high" } })
        assert.same({ name = "ADA", sound = true, lives = 3, level = 1 }, state.options)
    end)

    it("can silence the game", function()
        open_menu({ options = { name = "ADA", sound = false } })
        helpers.play()
        sim.tick(30)
        assert.same({}, sim.sounds())
        assert.is_nil(sim.music())
    end)
end)

describe("the game screen", function()
    it("says GET READY below the house before each life, and GAME OVER after the last", function()
        open_menu({ options = { name = "ADA", lives = 2 } })
        sim.click_text("PLAY GAME")
        for _, notice in ipairs({ "GET READY", "GAME OVER" }) do
            assert.near(20 * 8, place_of("GET READY").y, 4)
            helpers.reach("playing")
            assert.is_false(sim.shows("GET READY"))
            helpers.meet(world.first("blinky"))
            helpers.reach(notice == "GET READY" and "ready" or "game_over")
        end
        assert.near(20 * 8, place_of("GAME OVER").y, 4)
    end)

    it("offers the triangles to one who last used the pointer", function()
        open_menu()
        sim.click_text("PLAY GAME")
        assert.is_true(state.plays_by_pointer)
        sim.tap("left")
        assert.is_false(state.plays_by_pointer)
    end)

    it("does not take the press on PLAY GAME for steering", function()
        open_menu()
        sim.point(112, 173, true)
        sim.tick(10)
        assert.is_nil(world.first("pacman").wanted)
        sim.point(112, 173, false)
        sim.tick()
        sim.click(112, 173)
        assert.equal("down", world.first("pacman").wanted)
    end)

    it("shows at the bottom, from the left, the score, the lives and the level's fruit", function()
        helpers.play(2)
        helpers.feed("dot", 12)
        local score = place_of("120")
        assert.is_true(score.x < 16 and score.y > 264)
        local lives, fruit = sprites("^pacman", 264, 288), sprites("^fruit", 264, 288)
        assert.same({ 3, 1, "fruit.strawberry" }, { #lives, #fruit, fruit[1].name })
        assert.is_true(score.x < lives[1].x and lives[3].x < fruit[1].x)
    end)

    it("shows each ghost's mode and target at the press of a key", function()
        helpers.play()
        sim.tap("targets")
        assert.is_true(sim.shows("BLINKY SCATTER 25,0"))
        assert.is_true(sim.shows("PINKY HOUSE"))
        helpers.feed("energizer")
        assert.is_true(sim.shows("BLINKY FRIGHTENED"))
        sim.tap("targets")
        assert.is_false(sim.shows("BLINKY"))
    end)

    it("changes its tune for a fright and for a boost", function()
        helpers.play()
        sim.tick()
        assert.equal("maze", sim.music())
        helpers.leave_dots(20)
        sim.tick()
        assert.equal("boosted", sim.music())
        require("pacman.fright").start()
        sim.tick()
        assert.equal("fright", sim.music())
    end)
end)

describe("the closing screen", function()
    before_each(function()
        open_menu()
        helpers.play()
        helpers.feed("dot", 12)
        helpers.lose_game()
    end)

    it("shows the title and the score, and plays again by key", function()
        assert.equal(1, #sprites("title", 0, 48))
        assert.is_true(place_of("YOUR SCORE").y < place_of("120").y)
        sim.tap("confirm")
        assert.same({ "play", 0, 3, 244 }, { state.screen, state.score, state.lives, world.count("food") })
        assert.is_nil(world.outcome())
    end)

    it("plays again by touch", function()
        sim.click_text("PLAY AGAIN?")
        assert.equal("play", state.screen)
    end)

    it("leads to the records, which now hold the score", function()
        assert.same({ { name = "ADA", score = 120 } }, scores.list())
        sim.click_text("RECORDS")
        assert.is_true(sim.shows("1. ADA"))
        sim.tap("confirm")
        assert.equal("title", state.screen)
    end)
end)

describe("the records", function()
    it("keep the ten best between runs, with names", function()
        local stored = {}
        for place = 1, 10 do
            stored[place] = { name = "P" .. place, score = 1100 - 100 * place }
        end
        open_menu({ options = { name = "ADA" }, scores = stored })
        helpers.play()
        helpers.feed("dot", 25)
        helpers.lose_game()
        sim.click_text("RECORDS")
        assert.is_true(sim.shows("9. ADA"))
        assert.is_true(sim.shows("10. P9"))
        assert.is_false(sim.shows("P10"))
    end)
end)
