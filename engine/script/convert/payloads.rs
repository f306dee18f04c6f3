//! Lua values that the simulation carries for the scripts, such as a timer's data.

use crate::{
    luau::{Operand, Ref, Value},
    script::host::Lua,
    sim::{Payload, Token},
};
use std::rc::Rc;

pub fn token(lua: &Lua, value: Value) -> Rc<Token> {
    Rc::new(Token(Box::new(lua.keep(value))))
}

/// `nil` gives no payload.
pub fn keep(lua: &Lua, value: Value) -> Payload {
    (!value.is_nil()).then(|| token(lua, value))
}

pub fn token_operand(token: &Token) -> Operand<'_> {
    token.0.downcast_ref::<Ref>().into()
}

pub fn operand(payload: &Payload) -> Operand<'_> {
    payload.as_deref().map(token_operand).into()
}
