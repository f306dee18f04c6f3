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

---Runs once, before the first test of its group, in a match of its own.
---@param body fun()
function setup(body) end

---Runs once, after the last test of its group.
---@param body fun()
function teardown(body) end

---Runs when the test that calls it has ended, even if that has failed.
---@param body fun()
function finally(body) end

---@class Spy
---@field calls { vals: any[], refs: any[] }[]
---@field clear fun(self: Spy): Spy
---@field revert fun(self: Spy): function
---@overload fun(...: any): ...

---@class Stub: Spy
---@field returns fun(...: any): Stub
---@field invokes fun(answer: function): Stub
---@field on_call_with fun(...: any): { returns: (fun(...: any): Stub), invokes: (fun(answer: function): Stub) }

---@class SpyMaker
---@field new fun(watched?: function): Spy
---@field on fun(module: table, name: string): Spy Replaces a function with a spy until the test ends
---@overload fun(watched?: function): Spy
spy = {}

---@class StubMaker
---@field new fun(module?: table, name?: string, ...: any): Stub
---@overload fun(module?: table, name?: string, ...: any): Stub
stub = {}

---@class MockMaker
---@field new fun(module: table, wants_stubs?: boolean): table
---@field clear fun(module: table): table
---@field revert fun(module: table): table
---@overload fun(module: table, wants_stubs?: boolean): table
mock = {}

---What stands for an argument in `called_with`, such as `match._` and `match.is_number()`.
---@type table<string, any>
match = {}

---@class Assert
---@field equal fun(expected: any, actual: any, message?: string)
---@field same fun(expected: any, actual: any, message?: string) Compares tables by what they hold
---@field near fun(expected: number, actual: number, tolerance: number, message?: string)
---@field is_true fun(value: any, message?: string)
---@field is_false fun(value: any, message?: string)
---@field is_nil fun(value: any, message?: string)
---@field has_error fun(body: fun(), message?: string)
---@field error_matches fun(body: fun(), pattern: string, init?: integer, plain?: boolean)
---@field matches fun(pattern: string, text: any, init?: integer|string, plain?: boolean)
---@field spy fun(spy: any): any As in `assert.spy(s).was.called_with(1)`
---@field stub fun(stub: any): any
---@field board fun(text: string)
---@field picture fun(name: string, message?: string) Compares the frame with NAME.png beside the test
---@field [string] any
---@overload fun(value: any, message?: string): any
assert = {}
