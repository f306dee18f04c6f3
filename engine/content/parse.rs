//! From RON text to nodes, with errors that name the likely slip.

use super::{Key, Node, NodeValue, Place, Source};
use crate::{Fault, limits};
use indexmap::IndexMap;
use ron2::{
    ast::{Expr, NumberKind, StructBody, StructField, TupleElement},
    error::{ErrorKind, Span},
};
use std::sync::Arc;

pub fn parse(source: &Arc<Source>) -> Result<Node, Fault> {
    let document =
        ron2::ast::parse_document(&source.text).map_err(|error| explain(source, &error))?;
    let value = document
        .value
        .ok_or_else(|| source.fault(1, None, "the file is empty; write {} for no entries"))?;
    Reader { source }.node(&value, 0)
}

fn explain(source: &Source, error: &ron2::Error) -> Fault {
    let span = error.span();
    let (before, after) = source
        .text
        .split_at_checked(span.start_offset)
        .unwrap_or((&source.text, ""));
    let (next, earlier) = (after.chars().next(), before.trim_end());
    let ends_in_digit = |text: &str| text.ends_with(|letter: char| letter.is_ascii_digit());
    let said = error.kind().to_string();
    let starts_value =
        next.is_some_and(|letter| letter.is_alphanumeric() || "\"'([{".contains(letter));
    let in_decimals = before.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let message = match next {
        _ if *error.kind() == ErrorKind::ExceededRecursionLimit => too_deep(),
        Some('“' | '”' | '‘' | '’' | '„' | '«' | '»') => {
            "this is a curly quote; write a straight one (\")".into()
        }
        Some('/' | '*' | '+') if ends_in_digit(earlier) => {
            "RON has no arithmetic; write 0.125, not 1/8".into()
        }
        Some('=') => "write a colon after a field's name, not =".into(),
        Some('#') | Some('-') if after.starts_with("--") || after.starts_with("# ") => {
            "a comment starts with //".into()
        }
        Some(letter) if letter.is_whitespace() => {
            format!(
                "this is a special space (U+{:04X}); write a plain one",
                letter as u32
            )
        }
        _ if in_decimals.strip_suffix(',').is_some_and(ends_in_digit)
            && (in_decimals != before || next.is_some_and(|letter| letter.is_ascii_digit())) =>
        {
            "this looks like a decimal comma; write 0.5, not 0,5".into()
        }
        _ if starts_value
            && !earlier.ends_with([',', '(', '[', '{', ':'])
            && (said.contains("comma") || said.contains("closing")) =>
        {
            "a comma is missing before this".into()
        }
        None => format!("the file ends too soon: {said}"),
        _ => said,
    };
    source.fault(span.start.line.max(1), Some(span.start.col.max(1)), message)
}

fn too_deep() -> String {
    format!(
        "this is nested past the limit of {} levels",
        limits::NESTING
    )
}

struct Reader<'a> {
    source: &'a Arc<Source>,
}

impl Reader<'_> {
    fn place(&self, span: &Span) -> Place {
        Place {
            source: Some(self.source.clone()),
            line: span.start.line as u32,
            column: span.start.col as u32,
        }
    }

    fn node(&self, expr: &Expr, depth: usize) -> Result<Node, Fault> {
        let place = self.place(expr.span());
        if depth > limits::NESTING {
            return Err(place.fault(too_deep()));
        }
        let inner = |expr| self.node(expr, depth + 1);
        let elements = |list: &[TupleElement]| -> Result<Vec<_>, _> {
            list.iter()
                .map(|element| self.node(&element.expr, depth + 1))
                .collect()
        };
        let mut table = IndexMap::new();
        let value = match expr {
            Expr::Unit(_) => NodeValue::Table(table.into()),
            Expr::Bool(flag) => NodeValue::Bool(flag.value),
            Expr::Char(letter) => NodeValue::Text(letter.value.into()),
            Expr::String(text) => NodeValue::Text(text.value.clone()),
            Expr::Number(number) => NodeValue::Number(
                parse_number(&number.raw, number.kind == NumberKind::SpecialFloat)
                    .ok_or_else(|| place.fault(format!("{} is not a usable number", number.raw)))?,
            ),
            Expr::Option(option) => option.value.as_ref().map_or(Ok(NodeValue::Nil), |some| {
                inner(&some.expr).map(|n| n.value)
            })?,
            Expr::Seq(list) => NodeValue::List(
                list.items
                    .iter()
                    .map(|item| inner(&item.expr))
                    .collect::<Result<_, _>>()?,
            ),
            Expr::Tuple(tuple) => NodeValue::List(elements(&tuple.elements)?),
            Expr::Map(map) => {
                for entry in &map.entries {
                    let key = inner(&entry.key)?;
                    let name = match key.value {
                        NodeValue::Text(text) | NodeValue::Word(text) => Key::Text(text),
                        NodeValue::Bool(value) => Key::Bool(value),
                        NodeValue::Number(number) if number.fract() == 0.0 => {
                            Key::Number(number as i64)
                        }
                        _ => return Err(key.expected("text, a whole number or a boolean as a key")),
                    };
                    insert(&mut table, name, key.place, inner(&entry.value)?)?;
                }
                NodeValue::Table(table.into())
            }
            Expr::AnonStruct(fields) => self.fields(table, &fields.fields, depth)?,
            Expr::Struct(named) => {
                let name = named.name.name.to_string();
                table.insert(
                    "type".into(),
                    Node {
                        value: NodeValue::Word(name.clone()),
                        place: place.clone(),
                    },
                );
                match &named.body {
                    None => NodeValue::Word(name),
                    Some(StructBody::Fields(body)) => self.fields(table, &body.fields, depth)?,
                    Some(StructBody::Tuple(body)) => {
                        table.extend((1..).map(Key::Number).zip(elements(&body.elements)?));
                        NodeValue::Table(table.into())
                    }
                }
            }
            Expr::Byte(_) | Expr::Bytes(_) => {
                return Err(place.fault("content cannot hold bytes; drop the b"));
            }
            Expr::Error(error) => return Err(explain(self.source, &error.error)),
        };
        Ok(Node { value, place })
    }

    fn fields(
        &self,
        mut table: IndexMap<Key, Node>,
        fields: &[StructField],
        depth: usize,
    ) -> Result<NodeValue, Fault> {
        for field in fields {
            let value = self.node(&field.value, depth + 1)?;
            insert(
                &mut table,
                (*field.name.name).into(),
                self.place(&field.name.span),
                value,
            )?;
        }
        Ok(NodeValue::Table(table.into()))
    }
}

/// An entry's place is its key's, so that a message about either points at its start.
fn insert(
    table: &mut IndexMap<Key, Node>,
    key: Key,
    place: Place,
    node: Node,
) -> Result<(), Fault> {
    if let Some(first) = table.get(&key) {
        return Err(place.fault(format!(
            "the key \"{key}\" is repeated; it is also on line {}",
            first.place.line
        )));
    }
    table.insert(
        key,
        Node {
            value: node.value,
            place,
        },
    );
    Ok(())
}

fn parse_number(raw: &str, is_special: bool) -> Option<f64> {
    let raw = raw.replace('_', "");
    let (sign, digits) = raw
        .strip_prefix('-')
        .map_or((1.0, raw.trim_start_matches('+')), |rest| (-1.0, rest));
    let radix = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find(|(prefix, _)| digits.starts_with(prefix));
    let size = match radix {
        Some((_, radix)) => u64::from_str_radix(&digits[2..], radix).ok()? as f64,
        None if is_special => digits.starts_with("inf").then_some(f64::INFINITY)?,
        None => digits.split(['f', 'i', 'u']).next()?.parse().ok()?,
    };
    Some(sign * size)
}
