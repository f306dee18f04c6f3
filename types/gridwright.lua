---@meta
-- Gridwright's Lua API. Editors read this file, and docs/api.md is made from it.

--# Values

---@alias Direction "up"|"down"|"left"|"right"|"up_left"|"up_right"|"down_left"|"down_right"

---A selector chooses entities. It is the name of a kind, a tag, or `"*"` for any entity.
---@alias Selector string

---A colour is written as `"#rrggbb"`, or as `"#rrggbbaa"` with its opacity.
---@alias Color string

---@alias Seat "keyboard"|"gamepad"|"network"|"bot"|"empty"

---@class Cell
---@field x integer
---@field y integer

---The match's own table. Keep whatever changes during play here or in an entity's fields, so that
---it survives a reload, a save and a rewind. A mod has `state.mods.NAME` to itself.
---@type table<any, any>
state = {}

---The game's [content files](content.md), with every mod merged in. It is read-only.
---@type table<any, any>
content = {}

---The values of the settings that the calling mod declares in `mod.ron`. It is read-only.
---@type table<string, any>
settings = {}

---Names a table or a function that no module exports, so that the match can hold it or its
---instances. Call it while scripts load. See [Classes](lua.md#classes).
---@generic T
---@param name string
---@param value T
---@return T
function storable(name, value) end

--# Events

---Handles an [event](rules.md#events). After the name come up to two selectors, and then the
---handler, which receives one entity for each selector and then the event's data. Call it while
---scripts load, as in `on("collide", "hero", "coin", function(hero, coin, data) end)`.
---@param name string
---@param ... Selector|function
function on(name, ...) end

---Works as `on` does, but its handler runs ahead of all those of `on`. It may change the data, or
---return `false` to skip the remaining handlers. For `tick` with a selector, that skips them for
---the one entity.
---@param name string
---@param ... Selector|function
function before(name, ...) end

---Drops the handlers that a module, such as `"cave.traps"`, registered for an event.
---@param module string
---@param name string
function off(module, name) end

---Replaces a module's function. `replacement` receives the previous function, then the arguments.
---@param module string
---@param name string
---@param replacement function
function override(module, name, replacement) end

---Queues an event. After the name come up to two entities and then an optional table of data, as in
---`emit("hurt", victim, attacker, { damage = 2 })`. Its handlers run later in the same tick.
---@param name string
---@param ... any
function emit(name, ...) end

--# Timers

---Sets a timer of the match, which emits the event `name` in `ticks` ticks, 1 or more. A second
---timer of the same name does not replace the first: both fire.
---@param ticks integer
---@param name string
---@param data? table
function after(ticks, name, data) end

---Stops the clock of the match's own timers of this name.
---@param name string
function pause(name) end

---Restarts the clock of paused timers of this name.
---@param name string
function resume(name) end

---Drops the match's own timers of this name.
---@param name string
function cancel(name) end

---Returns the ticks until the soonest timer of this name fires, whether it is paused or not.
---@param name string
---@return integer? ticks `nil` if there is no such timer
function ticks_left(name) end

--# Random numbers

---Returns a random number, as `math.random` does: `random()` is a fraction from 0 up to 1,
---`random(6)` is a whole number from 1 to 6, and `random(2, 4)` is one from 2 to 4. Each game and
---mod draws from a stream of its own.
---@param low? integer
---@param high? integer
---@return integer
function random(low, high) end

---Returns a function like `random` with a stream of its own, so that bots do not disturb the rules.
---You can call this while scripts load.
---@param name string
---@return fun(low?: integer, high?: integer): integer
function random_stream(name) end

--# The world

world = {}

---Starts an empty board. The old entities, blasts and sounds go, and no event is emitted for them.
---@param width integer
---@param height integer
function world.reset(width, height) end

---Starts a board from a [Tiled map or an LDtk level](maps.md), or from rows of text through the
---game's legend. Short rows are padded. For a map it returns the entities of its objects by their
---ids, and for rows it returns nothing.
---@param map table|string[]|string
---@return table<integer|string, Entity>
function world.load(map) end

---Returns the board's width in cells.
---@return integer
function world.width() end

---Returns the board's height in cells.
---@return integer
function world.height() end

---Returns the number of the current tick. `start` runs at tick 0.
---@return integer
function world.tick() end

---Tells whether a cell is on the board. Other calls refuse cells that are not.
---@param x integer
---@param y integer
---@return boolean
function world.inside(x, y) end

---Puts a new entity on the board, queues `spawn`, and returns the entity. It has the given `fields`
---on top of its kind's.
---@param kind string
---@param x integer
---@param y integer
---@param fields? table
---@return Entity
function world.spawn(kind, x, y, fields) end

---Returns a new list of the matching entities, oldest first.
---@param selector Selector
---@return Entity[]
function world.all(selector) end

---Returns the oldest matching entity, or `nil` if there is none.
---@param selector Selector
---@return Entity?
function world.first(selector) end

---Returns how many matching entities are on the board.
---@param selector Selector
---@return integer
function world.count(selector) end

---Returns the oldest matching entity that covers a cell, or `nil` if there is none.
---@param x integer
---@param y integer
---@param selector? Selector
---@return Entity?
function world.at(x, y, selector) end

---Returns all matching entities that cover a cell, oldest first.
---@param x integer
---@param y integer
---@param selector? Selector
---@return Entity[]
function world.all_at(x, y, selector) end

---Tells whether an entity is on the board, and not lifted, stashed or removed.
---@param entity Entity
---@return boolean
function world.has(entity) end

---Returns a new table of the fields that an entity has set, without those of its kind.
---@param entity Entity
---@return table<any, any>
function world.fields(entity) end

---Returns the board as rows of text, through the legend. Kinds that the legend lacks are left out,
---and `?` stands for a mix of kinds that no one letter gives.
---@return string[]
function world.rows() end

---Takes an entity off the board, or off a stashed one, without an event. It stays alive with its
---fields, and its timers stand still. See [Inventories](worlds.md#inventories).
---@param entity Entity
---@return Entity entity the entity that it was given
function world.lift(entity) end

---Puts a lifted entity on the board, without an event. Its timers go on.
---@param entity Entity
---@param x integer
---@param y integer
---@return Entity entity the entity that it was given
function world.put(entity, x, y) end

---A stashed board. It can be kept in `state`.
---@class Board

---Takes the board off with its entities, their timers and its blasts, and leaves an empty one of
---the same size. References to its entities stay good.
---@return Board
function world.stash() end

---Puts a stashed board in the place of the present one, whose entities go without events. Each
---board can be restored once.
---@param board Board
function world.restore(board) end

---Starts a four-armed [blast](rules.md#blasts). Each flame gets `fields`, its `power`, and its
---arm's `direction`, which is `nil` at the centre. It faces along its arm.
---@param flame_kind string
---@param x integer
---@param y integer
---@param power integer
---@param fields? table
function world.blast(flame_kind, x, y, power, fields) end

---Makes a [sound](rules.md#sound) that entities with `hears` receive in the next tick. It is part
---of the rules, and the player hears nothing: `audio.play` is for that.
---@param x integer
---@param y integer
---@param volume integer
---@param data? any
function world.sound(x, y, volume, data) end

---Returns the volume that a sound would have in each cell of the board as it stands. Nobody hears
---it.
---@param x integer
---@param y integer
---@param volume integer
---@return Map
function world.sound_map(x, y, volume) end

---Tells whether nothing `opaque` lies between two cells. It is the same in both directions.
---@param x integer
---@param y integer
---@param to_x integer
---@param to_y integer
---@return boolean
function world.sees(x, y, to_x, to_y) end

---Returns a map with 1 for each cell that is seen from a cell within a round `range`, and 0 for the
---rest. With a direction, it looks only within a cone of `degrees` (90 if not given), edges
---included.
---@param x integer
---@param y integer
---@param range integer
---@param direction? Direction
---@param degrees? number
---@return Map
function world.sight_map(x, y, range, direction, degrees) end

---A walk says how a walker of one cell may move. You can give an entity in its place, to use that
---entity's `blocked_by` and `wraps`. See [Routes](worlds.md#routes-with-costs-and-corners).
---@class Walk
---@field blocked_by? Selector[] What it cannot enter
---@field avoid? Cell[] More cells that it cannot enter. An entity stands for its cell
---@field diagonal? boolean It moves in eight directions instead of four
---@field wraps? boolean It can leave by one edge and come in at the other
---@field limit? integer The most steps to look, or with `cost` the most that a route may cost
---@field cost? string Entering a cell costs 1, plus this field of each entity there
---@field corners? boolean `false` forbids a diagonal step past a cell that it cannot enter

---Returns a map of the steps, or their cost, from every cell to the nearest goal. A goal counts
---even if it blocks the walker.
---@param goals Selector|Cell|Entity|(Cell|Entity)[]
---@param walk? Walk|Entity
---@return Map
function world.distance_map(goals, walk) end

---Returns a shortest or cheapest route. Its first and last cells count even if they block the
---walker.
---@param x integer
---@param y integer
---@param to_x integer
---@param to_y integer
---@param walk? Walk|Entity
---@return Direction[]? steps `nil` if there is no route
function world.path(x, y, to_x, to_y, walk) end

---Keeps a copy of the match at the end of this tick, for [undo](worlds.md#undo). Until then the
---checkpoint is pending, and more calls in the tick add no other. With the version line a pending
---checkpoint counts as the newest, and without the line it does not count until it is made.
function world.checkpoint() end

---At the end of this tick, forgets the newest `forget` checkpoints (none if not given), goes back
---to the newest that is left, and emits `went_back`. The tick count, the profile and input go on.
---With a checkpoint after every turn, `world.go_back(1)` takes a turn back.
---A pending checkpoint that counts is the first to be forgotten, and is then never made. If none is
---forgotten, the match goes back to the newest of an earlier tick, if there is one, and the pending
---one is made there. It is an error to leave no checkpoint.
---@param forget? integer
function world.go_back(forget) end

---Returns how many checkpoints there are. With the version line, that includes a pending one.
---@return integer
function world.checkpoints() end

---Forgets all checkpoints at once, and calls off a `world.go_back`. A pending one is still made.
function world.forget_checkpoints() end

---Declares the outcome, such as `"win"`. `run` stops there and prints it with `details`; the
---window plays on. `nil` withdraws it, for a new game.
---@param outcome string?
---@param details? table Strings, numbers, booleans, lists and tables with string keys
function world.finish(outcome, details) end

---Returns the outcome that `world.finish` has declared, or `nil` while there is none.
---@return string? outcome
function world.outcome() end

---Closes the game, back to the launcher if it came from there.
function world.quit() end

--# Entities

---An entity is a thing on the board. You can give it any fields, and it reads those that it has not
---set from its kind. [kinds.ron](content.md#kindsron) lists the ones that the engine reads.
---@class Entity
---@field id integer Read-only, and never reused
---@field kind string Read-only
---@field x integer Read-only
---@field y integer Read-only
---@field alive boolean Read-only; `false` once it is removed, but not while it is lifted or stashed
---@field facing Direction Set by `step` and `go`, or by assignment; `"down"` at first
---@field [string] any
local Entity = {}

---Tells whether it is of this kind or has this tag.
---@param selector Selector
---@return boolean
function Entity:is(selector) end

---Takes it off the board for good, ends its timers and queues `remove`. You can still read its
---fields.
function Entity:remove() end

---Puts it in a cell at once. Nothing blocks it, and it collides with nothing. The offsets from the
---cell's centre run from -0.5 to 0.5 cells. If it was moving under `go`, it keeps going.
---@param x integer
---@param y integer
---@param offset_x? number|PlaceOptions A table of options can stand here instead, as in `{ glide = 10 }`
---@param offset_y? number
function Entity:place(x, y, offset_x, offset_y) end

---@class PlaceOptions
---@field glide? number|boolean It is drawn gliding there for this many ticks, or its `glide_ticks` if `true`
---@field offset_x? number
---@field offset_y? number

---Asks to [move one cell](rules.md#steps) in this tick's movement. It returns nothing, since the
---move comes later: ask `can_step` first, or handle `collide` and `arrive`.
---@param direction Direction
function Entity:step(direction) end

---Tells whether a step would succeed on the board as it stands.
---@param direction Direction
---@return boolean
function Entity:can_step(direction) end

---Sets it [moving](rules.md#smooth-movement) at its `speed` until it is stopped or blocked. It may
---turn or reverse anywhere in a cell.
---@param direction Direction
function Entity:go(direction) end

---Stops it where it is, and drops a step that it has asked for.
function Entity:stop() end

---Returns the direction in which it is moving under `go`.
---@return Direction? direction `nil` when it is not under `go`
function Entity:going() end

---Returns how far it is from its cell's centre, in cells.
---@return number x
---@return number y
function Entity:offset() end

---Returns the ticks that it has spent on the board. It must not have been removed.
---@return integer
function Entity:age() end

---@class Sound
---@field x integer The column in which it was made
---@field y integer The row in which it was made
---@field volume integer Its volume where it is heard
---@field data any What was given to `world.sound`

---Returns the sounds that have reached it in this tick, in the order in which they were made.
---@return Sound[]
function Entity:heard() end

---Sets a timer as `after` does, whose event is about this entity. The timer ends with the entity.
---@param ticks integer
---@param name string
---@param data? table
function Entity:after(ticks, name, data) end

---Stops the clock of its timers of this name.
---@param name string
function Entity:pause(name) end

---Restarts the clock of its paused timers of this name.
---@param name string
function Entity:resume(name) end

---Drops its timers of this name.
---@param name string
function Entity:cancel(name) end

---Returns the ticks until its soonest timer of this name fires, or `nil` if it has none.
---@param name string
---@return integer?
function Entity:ticks_left(name) end

--# Maps

---A map has a number for each cell: a distance, a volume, or whether the cell is seen. It never
---changes, and can be kept in `state`.
---@class Map
local Map = {}

---Returns the value at a cell. A cell that has none, or is off the board, gives `nil` on a distance
---map and 0 on the others.
---@param x integer
---@param y integer
---@return integer
function Map:at(x, y) end

---Returns the way to the best neighbour, which is nearer a goal or louder. Among equals it takes
---the first of up, left, down and right.
---@param x integer
---@param y integer
---@return Direction? direction `nil` if no neighbour is better
function Map:toward(x, y) end

---Returns the cells that have a value, row by row.
---@return { x: integer, y: integer, value: integer }[]
function Map:cells() end

--# Input

input = {}

---Tells whether an action is down. Here and below, `player` is a seat from 1, and is 1 if not
---given.
---@param action string
---@param player? integer
---@return boolean
function input.held(action, player) end

---Tells whether an action went down in this tick. [`lib.presses`](library.md#presses) has key
---repeat, and keeps a press until the game is ready for it.
---@param action string
---@param player? integer
---@return boolean
function input.pressed(action, player) end

---Tells whether an action came up in this tick.
---@param action string
---@param player? integer
---@return boolean
function input.released(action, player) end

---@class Pointer
---@field x integer In screen pixels
---@field y integer In screen pixels
---@field cell_x integer? The cell under it, if any
---@field cell_y integer? The cell under it, if any
---@field held boolean The left button or a finger is down
---@field pressed boolean It went down in this tick
---@field released boolean It came up in this tick. This needs the version line in `game.ron`
---@field moved boolean It has moved in this tick

---Returns the state of the mouse or finger. Its other buttons are bound like keys, as
---`"MouseRight"` is. [`lib.drag`](library.md#drag) has drags and swipes.
---@param player? integer
---@return Pointer? pointer `nil` until it has been used
function input.pointer(player) end

---Returns the notches that the wheel has turned in this tick. Up, away from the player, is
---positive.
---@param player? integer
---@return integer
function input.wheel(player) end

---Returns what was typed in this tick. Backspace is `"\b"`.
---@param player? integer
---@return string
function input.text(player) end

---Tells who holds a seat, which can change at any tick. Under `--bots` every seat is `"bot"`, from
---`start` on.
---@param player? integer
---@return Seat
function input.seat(player) end

---Returns the name of the first key that `game.ron` gives an action. For help text, use
---`input.label`.
---@param action string
---@param player? integer
---@return string?
function input.key(action, player) end

---Returns what the player would call the key or button of an action, such as `"Left Shift"`. It
---follows their own bindings, their keyboard's layout and the device that they last used. Only a
---`draw` handler may ask, so it cannot change the match. With no window, it names the keys of
---`game.ron`.
---@param action string
---@param player? integer
---@return string? label `nil` if nothing on that device works the action
function input.label(action, player) end

---Tells what the player last played with. Only a `draw` handler may ask. In a test it follows
---`sim.seat`.
---@param player? integer
---@return "keyboard"|"gamepad"|"touch"
function input.device(player) end

--# The stored profile

profile = {}

---Returns a copy of a stored value, or `nil` if there is none. The profile outlasts the match, so
---it is the place for high scores and the player's progress.
---@param key string
---@return any
function profile.get(key) end

---Stores a string, a number, a boolean or a table of these. A key in such a table that is a number
---must be whole. Storing `nil` removes the value.
---@param key string
---@param value any
function profile.set(key, value) end

---Puts an entry into a stored list that is ordered by `score`, best first, and keeps `keep` of
---them. Entries from another running copy of the game are not lost.
---@param key string
---@param entry { score: number, [string]: any }
---@param keep integer
---@return integer? place `nil` if it did not make the list
function profile.rank(key, entry, keep) end

--# The game's own saves

saves = {}

---Saves the whole match in a [slot](worlds.md#the-games-own-saves) at the end of this tick.
---@param slot string Any name of up to 64 bytes
function saves.write(slot) end

---At the end of this tick, replaces the match with a slot's, and emits `loaded`. The profile and
---input go on. The slot must be in `saves.list()`.
---@param slot string
function saves.load(slot) end

---Deletes a slot, if there is one of that name.
---@param slot string
function saves.remove(slot) end

---Returns a new, sorted list of the names of the game's slots.
---@return string[]
function saves.list() end

--# Languages

language = {}

---Returns the text with this key in the folder [`languages`](languages.md), with values in place of
---its `{name}`s. The value `count` chooses a plural form. In a `draw` handler the text is in the
---player's language. Elsewhere it is a placeholder, which is the same in every language, can be
---stored and joined, and shows as the text.
---@param key string
---@param values? table<string, string|number>
---@return string
function language.text(key, values) end

---Tells whether any language has a text with this key.
---@param key string
---@return boolean
function language.has(key) end

---Returns a text with its placeholders in the player's language, so that you can cut it or count
---its letters. `draw.text` does this by itself. Only a `draw` handler may ask.
---@param text string
---@return string
function language.resolve(text) end

---Returns the code of the language that the game is shown in, such as `"de"`. Only a `draw` handler
---may ask.
---@return string? code `nil` if the game has no languages
function language.code() end

--# Audio and effects

audio = {}

---Plays an entry of `sounds.ron` once.
---@param name string
---@param options? { volume?: number, pitch?: number, pan?: number } [Sound](sound.md) explains them. Default: 1, 1 and 0
function audio.play(name, options) end

---Loops an entry of `sounds.ron` until another is named. Naming the same one again changes nothing,
---and `nil` stops the music.
---@param name string?
---@param options? { fade_seconds?: number } The old tune fades out while the new one fades in
function audio.music(name, options) end

fx = {}

---@class Particles
---@field color? Color|Color[] Their colour, or several. Default: white
---@field count? integer How many there are. Default: 12
---@field speed? number Their speed in pixels a second. Default: 40
---@field seconds? number How long they last. Default: 0.5
---@field size? number Their size in pixels. Default: 2
---@field gravity? number Their pull downwards, in pixels a second squared. Default: 0
---@field screen? boolean The position is in screen pixels, not cells

---Shows a burst of particles from a cell's centre. `x` and `y` may have fractions. The particles
---are no part of the match.
---@param x number
---@param y number
---@param options? Particles
function fx.particles(x, y, options) end

---Shakes the screen. It is no part of the match.
---@param pixels number
---@param seconds number
function fx.shake(pixels, seconds) end

--# Drawing

---These calls are for `draw` handlers, which may look at the match but not change it. Positions and
---sizes are in the game's screen pixels, and may have fractions.
draw = {}

---@class View
---@field x? number With the next three, the part of the screen that shows the board. Default: `view` in game.ron
---@field y? number
---@field width? number
---@field height? number
---@field cell_pixels? number The side of a cell on the screen, which zooms the board
---@field follow? Entity|Cell What a board larger than the view is centred on
---@field hidden? boolean With `true` no entities are drawn, as in a menu

---Sets how the board shows in this frame. Call it before `draw.cell` and `draw.position`.
---@param view View
function draw.board(view) end

---Sets the layer of what this handler draws next. Each handler starts at 100. Entities are at their
---`layer`, 0 if not given, and go first within a layer. Layers below 100 are cut off at the view's edge.
---@param layer number
function draw.layer(layer) end

---Returns the screen position of a cell's top left corner.
---@param x number
---@param y number
---@return number x
---@return number y
function draw.cell(x, y) end

---Returns the screen position of an entity's top left corner, as it is drawn between ticks.
---@param entity Entity
---@return number x
---@return number y
function draw.position(entity) end

---Returns the first and last cells of the board that show in the view. Call it after `draw.board`.
---@return integer left
---@return integer top
---@return integer right
---@return integer bottom
function draw.visible_cells() end

---@class FogStyle
---@field hides? Selector|Selector[] What shows only in sight. Default: whatever has a `blocked_by`
---@field color? Color It covers unknown cells. Default: the game's `background`
---@field dim? number How much of that colour lies on remembered cells, from 0 to 1. Default: 0.6
---@field layer? number The fog covers what is drawn below this layer. Default: 99

---Covers the board with fog of war in this frame. `lib.fog` keeps the rows and calls this for you.
---@param rows table<integer, string> From the top: `*` in sight, `.` remembered, and a space or nothing unknown
---@param style? FogStyle
function draw.fog(rows, style) end

---Returns the tick with the fraction of it that has passed, for smooth animation.
---@return number
function draw.time() end

---Fills a rectangle whose top left corner is at `x` and `y`.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color Color
---@param outline? number With this, only an outline of that thickness is drawn
function draw.rect(x, y, width, height, color, outline) end

---Fills a circle whose centre is at `x` and `y`.
---@param x number
---@param y number
---@param radius number
---@param color Color
---@param outline? number With this, only an outline of that thickness is drawn
function draw.circle(x, y, radius, color, outline) end

---Draws a straight line between two positions.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param color Color
---@param thickness? number
function draw.line(x, y, to_x, to_y, color, thickness) end

---Fills a convex shape.
---@param points number[] x, y, x, y and so on
---@param color Color
function draw.polygon(points, color) end

---@class TextOptions
---@field font? string `"mono"`, `"pixel"` or an entry of fonts.ron. Default: the `font` of game.ron
---@field size? number The height of a line. Default: the font's own, which is 8 for `"mono"` and 12 for `"pixel"`
---@field color? Color Default: white
---@field align? "left"|"center"|"right" Which part of each line is at `x`. Default: `"left"`
---@field width? number Lines wrap at this width
---@field shadow? Color The colour of a shadow behind the letters

---Draws text with its top at `y`, in one of the [fonts](art.md#fonts). It returns the height that
---the text took, so `y = y + draw.text(line, x, y)` moves down to the next line. For the width, use
---`draw.measure`.
---@param text string|number
---@param x number
---@param y number
---@param options? TextOptions
---@return number height the height in pixels of all its lines
function draw.text(text, x, y, options) end

---Returns the width and the height that `draw.text` would take with these options. You can call it
---outside `draw` handlers too.
---@param text string|number
---@param options? TextOptions
---@return number width
---@return number height
function draw.measure(text, options) end

---@class SpriteOptions
---@field frame? integer The frame to show, from 1. Without it the sprite is animated
---@field facing? Direction It chooses the frames for that facing
---@field tint? Color It multiplies the sprite's colours
---@field scale? number It multiplies the size
---@field scale_x? number It multiplies the width, and mirrors the sprite if negative
---@field scale_y? number It multiplies the height, and turns the sprite upside down if negative
---@field width? number Stretches it to this size. With only `width` or `height`, it keeps its shape
---@field height? number
---@field rotation? number Degrees clockwise about its middle

---Draws a sprite with its top left corner at a position.
---@param name string
---@param x number
---@param y number
---@param options? SpriteOptions
function draw.sprite(name, x, y, options) end

---Returns a colour between two others, opacity included.
---@param from Color
---@param to Color
---@param amount number From 0 to 1
---@return Color
function draw.mix(from, to, amount) end

--# Tests

---These calls are for `_test.lua` files, which also have
---[most of busted](testing.md#what-comes-from-busted). Events that a test has queued are delivered
---by the next `sim` call.
sim = {}

---Starts a board from an indented block of text, through the legend, as `world.load` does.
---@param text string
function sim.board(text) end

---Runs `count` ticks, or one if that is not given.
---@param count? integer
function sim.tick(count) end

---Runs ticks until `done` returns true, and returns how many that took. It fails if that would be
---more than `limit`.
---@param done fun(): any
---@param limit integer
---@return integer ticks
function sim.tick_until(done, limit) end

---Runs one tick in which the action is newly pressed.
---@param action string
---@param player? integer
function sim.tap(action, player) end

---Holds an action down until `sim.release`. It runs no tick.
---@param action string
---@param player? integer
function sim.hold(action, player) end

---Lets go of an action. It runs no tick.
---@param action string
---@param player? integer
function sim.release(action, player) end

---Moves the pointer to a screen position, and holds its button or lets it go. It runs no tick.
---@param x number
---@param y number
---@param held? boolean
---@param player? integer
function sim.point(x, y, held, player) end

---Runs one tick with a click at a screen position.
---@param x number
---@param y number
function sim.click(x, y) end

---Runs one tick with a click on a cell.
---@param x integer
---@param y integer
function sim.click_cell(x, y) end

---Runs one tick with a click on drawn text: the text that equals this, else the first to contain it.
---@param text string
function sim.click_text(text) end

---Runs three ticks: a press at one screen position, a move to another, and a release there.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
function sim.drag(x, y, to_x, to_y) end

---Drags as `sim.drag` does, from one cell to another.
---@param x integer
---@param y integer
---@param to_x integer
---@param to_y integer
function sim.drag_cell(x, y, to_x, to_y) end

---Turns the wheel for the next tick, positive away from the player. It runs no tick.
---@param notches integer
---@param player? integer
function sim.wheel(notches, player) end

---Runs one tick in which this is typed.
---@param text string
---@param player? integer
function sim.type(text, player) end

---Changes who holds a seat. In tests all start as `"keyboard"`.
---@param seat Seat
---@param player? integer
function sim.seat(seat, player) end

---Draws in one of the game's languages for the rest of the test.
---@param code string
function sim.language(code) end

---Starts the match afresh, and forgets the events and sounds so far.
---@param options? { seed?: integer, bots?: boolean, profile?: table }
function sim.restart(options) end

---Replaces the match with a start that `replay --to-test` wrote.
---@param start string The start file's name, in the test's folder
function sim.load(start) end

---The whole match at one moment of a test. It cannot be kept in `state`.
---@class TestSnapshot

---Returns the whole match, with the keys that are held, the slots, and the events and sounds so far.
---@return TestSnapshot
function sim.snapshot() end

---Puts a snapshot back, any number of times and in any test of the file. Variables that hold its
---entities stay good. The tables within `state` are new ones, so read them again.
---@param snapshot TestSnapshot
function sim.restore(snapshot) end

---What `sim.solve` searches for.
---@class SolveOptions
---@field goal function Returns whether the match is as it should be
---@field actions? string[] Those that may be tapped, by the first player. Default: all the game's
---@field ticks? integer How many ticks each action takes, with that of its tap. Default: 1
---@field key? function Positions are equal when what it returns is. Default: the kinds in each cell
---@field limit? integer The most positions to look at. Default: 1,000,000
---@field megabytes? integer The most memory to keep them in. Default, and at most: 512

---Searches the game's rules for the [shortest way to a goal](testing.md#the-solver), and leaves the
---match as it was.
---@param options SolveOptions
---@return string[]? actions
---@return string? reason `"unsolvable"` or `"limit"`, if there is no list
function sim.solve(options) end

---Emits `closing`, as the window does. Slots outlast `sim.restart`, but not the test.
function sim.close() end

---Returns the events of this name so far. Each has its `tick`, its entities as `first` and
---`second`, and its `data`. The data's own fields are copied on top, so `event.direction` is
---`event.data.direction`, and for `heard`, `event.data` is the sound's own data.
---@param name string
---@return table[]
function sim.events(name) end

---Returns the names that have been given to `audio.play` so far.
---@return string[]
function sim.sounds() end

---Returns the name that was last given to `audio.music`.
---@return string?
function sim.music() end

---Draws a frame, and returns its texts in order.
---@return { text: string, x: number, y: number, color: Color }[]
function sim.texts() end

---Draws a frame, and returns its sprites in order, entities' included, each with its top left corner.
---@return { name: string, x: number, y: number }[]
function sim.sprites() end

---Draws a frame, and tells whether any text in it contains this.
---@param text string
---@return boolean
function sim.shows(text) end

---Tells whether the game has called `world.quit`.
---@return boolean
function sim.closed() end

---Returns the match's hash, which is equal for equal matches.
---@return string
function sim.hash() end

---Declares what must be true after every tick, at the top level of a test file. `check` tries it.
---It is broken if `holds` raises an error, or returns `false` or `nil`, which a reason may follow.
---@param name string
---@param holds function
function invariant(name, holds) end

---Tries the invariants of a test file, such as `"invariants_test.lua"`, after every tick until this
---test ends. With a name, it tries only that one.
---@param file string
---@param name? string
function sim.enforce(file, name) end

---Runs `play`, and then runs its ticks again after a reload and after a rewind. It fails unless the
---match ends the same each time. `play` may change the match only by input and ticks.
---@param play fun()
function sim.repeats(play) end
