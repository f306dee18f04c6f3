//! Whatever can be handed to Lua as a key, a value or an argument.

use super::{
    shared::Shared,
    value::{Table, Value},
};
use std::ffi::c_int;

/// A plain Rust value, a value on the stack or a reference. Each converts with `into`.
#[derive(Clone, Copy)]
pub struct Operand<'a>(pub(super) Origin<'a>);

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Nil,
    Boolean(bool),
    Number(f64),
    Text(&'a [u8]),
    Slot(Value<'a>),
    Registry(&'a Shared, c_int),
}

impl<'a> Operand<'a> {
    pub const NIL: Self = Self(Origin::Nil);

    #[inline]
    pub(super) fn kept(owner: &'a Shared, key: c_int) -> Self {
        Self(Origin::Registry(owner, key))
    }
}

macro_rules! operands {
    ($($type:ty: $value:ident => $origin:expr;)*) => {$(
        impl<'a> From<$type> for Operand<'a> {
            #[inline]
            fn from($value: $type) -> Self {
                Self($origin)
            }
        }
    )*};
}

operands! {
    bool: flag => Origin::Boolean(flag);
    f64: number => Origin::Number(number);
    f32: number => Origin::Number(number.into());
    i32: number => Origin::Number(number.into());
    u32: number => Origin::Number(number.into());
    i64: number => Origin::Number(number as f64);
    u64: number => Origin::Number(number as f64);
    usize: number => Origin::Number(number as f64);
    &'a [u8]: text => Origin::Text(text);
    &'a str: text => Origin::Text(text.as_bytes());
    &'a String: text => Origin::Text(text.as_bytes());
    Value<'a>: value => Origin::Slot(value);
    Table<'a>: table => Origin::Slot(table.value());
}

impl<'a, T: Into<Operand<'a>>> From<Option<T>> for Operand<'a> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NIL, Into::into)
    }
}
