-- What the placing screen shows.
local aim = require("dragon.aim")
local army = require("dragon.army")
local campaign = require("dragon.campaign")
local cells = require("dragon.cells")
local field = require("dragon.ui.field")
local lists = require("lib.lists")
local menu = require("lib.menu")
local mission_field = require("dragon.ui.mission_field")
local mission_panel = require("dragon.ui.mission_panel")
local panel = require("dragon.ui.panel")
local prompts = require("lib.prompts")
local style = require("dragon.ui.style")

local view = {}

local LEFT, WIDTH, ROW = panel.LEFT, panel.WIDTH, panel.ROW_HEIGHT
local TOOLS_TOP, TOOLS_SHOWN, DRAGON_SHOWN_TICKS = 102, 7, 150
local BUTTON_BOX = { x = LEFT, y = 330, width = 68, height = 20, columns = 3 }
local colors = content.look.colors

view.BUTTONS = menu.layout({
    { id = "back", label = "Map" },
    { id = "clear", label = "Clear" },
    { id = "fight", label = "Fight!" },
}, BUTTON_BOX)

---The roster's rows and the one for removing. A long list scrolls with the choice.
---@return MenuItem[]
function view.tools()
    local roster, rows = army.roster(), {}
    local first = math.max(1, math.min(state.tool - math.floor(TOOLS_SHOWN / 2), #roster + 2 - TOOLS_SHOWN))
    for tool = first, math.min(#roster + 1, first + TOOLS_SHOWN - 1) do
        rows[#rows + 1] = { id = tool, label = roster[tool] or "" }
    end
    return menu.layout(rows, { x = LEFT - 2, y = TOOLS_TOP, width = WIDTH + 4, height = ROW, gap = 0 })
end

function view.draw_zones()
    draw.layer(-5)
    for _, zone in ipairs(campaign.level().forbidden) do
        local from, to = assert(cells.parse(zone.from)), assert(cells.parse(zone.to))
        local left, top = draw.cell(from.x, from.y)
        local right, bottom = draw.cell(to.x + 1, to.y + 1)
        draw.rect(left, top, right - left, bottom - top, "#a0102048")
        for reach = 8, right - left + bottom - top, 16 do
            local x, y = math.min(reach, right - left), math.min(reach, bottom - top)
            draw.line(left + x, top + reach - x, left + reach - y, top + y, "#ff303050", 2)
        end
        draw.rect(left, top, right - left, bottom - top, "#ff5040", 1)
    end
end

---Dots along the first shot of a soldier placed at the cursor: gold if it would hit a dragon.
---@param kind table
function view.draw_line_of_fire(kind)
    local path, unit = aim.trace(kind, state.cursor.x, state.cursor.y)
    local color = unit and (unit:is("dragon") and colors.gold or colors.bad) or colors.dim
    for _, cell in ipairs(path) do
        local left, top = draw.cell(cell.x, cell.y)
        draw.rect(left + 6, top + 6, 4, 4, colors.ink)
        draw.rect(left + 7, top + 7, 2, 2, color)
    end
end

---@param name string? The chosen kind, or `nil` when removing
function view.draw_cursor(name)
    local x, y = draw.cell(state.cursor.x, state.cursor.y)
    local refusal
    draw.layer(8)
    if name then
        refusal = army.why_not_add(name, state.cursor)
    else
        refusal = army.why_not_remove(state.cursor)
    end
    if name and not refusal then
        if campaign.is_tactics() then
            mission_field.draw_lines(name, state.cursor)
        else
            view.draw_line_of_fire(content.kinds[name])
        end
        style.portrait(content.kinds[name], x, y, { tint = "#ffffff90", frame = 1 })
    end
    draw.sprite("land.cursor", x - 2, y - 2, { tint = refusal and colors.bad or nil })
end

function view.draw_dragons()
    local y = 31
    for _, dragon in ipairs(state.dragons) do
        local about = campaign.is_tactics() and content.texts.natures[dragon.kind] or dragon.description
        local text = ("%s, %d life. %s"):format(panel.title(dragon.kind), dragon.life, about or "")
        local alone = #state.dragons == 1
        style.portrait(dragon, LEFT + (alone and 0 or 10), alone and y + 8 or y, { scale = alone and 1 or 0.5 })
        draw.text(text, LEFT + 46, y + 2, { color = dragon.color, width = WIDTH - 46 })
        y = y + 26
    end
    if #state.dragons == 1 then
        draw.text(campaign.level().story or "", LEFT + 46, y, { color = colors.dim, width = WIDTH - 46 })
    end
end

---@param name string? The chosen kind
function view.draw_tools(name)
    draw.rect(LEFT, TOOLS_TOP - 16, WIDTH, 1, colors.edge)
    panel.draw_headings(TOOLS_TOP - 11)
    for _, row in ipairs(view.tools()) do
        local kind = content.kinds[row.label]
        if row.id == state.tool then
            draw.rect(row.x, row.y, row.width, row.height, colors.raised)
            draw.rect(row.x, row.y, row.width, row.height, colors.gold, 1)
        end
        if kind then
            panel.draw_figures(row.label, row.y, kind.cost <= state.points and colors.text or colors.bad)
            if lists.find(campaign.level().advised or {}, row.label) then
                draw.sprite("land.star", LEFT + 10, row.y - 1, { scale = 0.5 })
            end
        else
            draw.sprite("land.cross", LEFT, row.y)
            draw.text("Remove a soldier", LEFT + 19, row.y + 4, { color = colors.text })
        end
    end
    local about = name and (content.kinds[name].description or "") or "You get his whole cost back."
    about = campaign.is_tactics() and content.texts.natures[name or ""] or about
    draw.text(about, LEFT, 222, { color = colors.gold, width = WIDTH })
end

---What there is to know before the fight: a mission's attacks, or else the classic rules in brief.
function view.draw_rules()
    draw.rect(LEFT, 234, WIDTH, 1, colors.edge)
    if campaign.is_tactics() and state.dragons[1] then
        local shown = state.dragons[math.floor(draw.time() / DRAGON_SHOWN_TICKS) % #state.dragons + 1]
        draw.text(panel.title(shown.kind) .. "'s attacks, in turn", LEFT, 239, { color = shown.color })
        mission_panel.draw_routine(shown, 251)
    else
        for index, brief in ipairs(content.texts.briefs) do
            draw.sprite(brief.sprite, LEFT, 221 + index * 17, { frame = 1, facing = "right" })
            draw.text(brief.text, LEFT + 19, 225 + index * 17, { color = colors.text })
        end
    end
    panel.draw_dusk(293)
    if input.device() == "touch" then
        draw.text("Tap a soldier's row, and then a cell to place him.", LEFT, 314, { color = colors.good })
        return
    end
    draw.text(
        prompts.fill("{next_tool}: next soldier.   {confirm} or click: place."),
        LEFT,
        309,
        { color = colors.good }
    )
    draw.text(prompts.fill("{steering}, or type K12.   {remove}: remove."), LEFT, 318, { color = colors.good })
end

---Each button's id is an action, which the placing screen reads by itself.
function view.draw_buttons()
    local items = {}
    for index, button in ipairs(view.BUTTONS) do
        items[index] = { id = button.id, action = button.id, label = button.label }
    end
    style.buttons(menu.layout(items, BUTTON_BOX))
end

function view.draw()
    local name, typed, notice = army.roster()[state.tool], state.cursor.typed.text, state.notice
    view.draw_zones()
    if name and campaign.is_tactics() then
        mission_field.draw_coverage(name)
    end
    view.draw_cursor(name)
    field.draw(state.cursor)
    panel.draw_frame()
    view.draw_dragons()
    view.draw_tools(name)
    view.draw_rules()
    view.draw_buttons()
    if typed ~= "" then
        panel.draw_notice("Cell: " .. typed .. prompts.fill("_   {confirm} places, {remove} removes."), colors.gold)
    elseif notice then
        panel.draw_notice(notice.text, notice.bad and colors.bad or colors.text)
    else
        panel.draw_notice(content.texts.placing[campaign.is_tactics() and "tactics" or "classic"], colors.text)
    end
end

return view
