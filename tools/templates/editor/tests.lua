---@meta
--# selene: allow(unused_variable)
-- What `_test.lua` files have beyond `sim`.

---@param name string
---@param body fun()
function describe(name, body) end

---@param name string
---@param body? fun()
function it(name, body) end

---@param name? string
---@param body? fun()
function pending(name, body) end

---@param body fun()
function before_each(body) end

---@param body fun()
function after_each(body) end

---@class Assert
---@field equal fun(expected: any, actual: any, message?: string)
---@field same fun(expected: any, actual: any, message?: string) Compares tables by what they hold
---@field near fun(expected: number, actual: number, tolerance: number, message?: string)
---@field is_true fun(value: any, message?: string)
---@field is_false fun(value: any, message?: string)
---@field is_nil fun(value: any, message?: string)
---@field has_error fun(body: fun(), message?: string)
---@field board fun(text: string)
---@field [string] any
---@overload fun(value: any, message?: string): any
assert = {}
