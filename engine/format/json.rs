//! JSON as it is stored and hashed.
//!
//! What `serde_json` writes depends on its version, and on features that any crate of an embedder
//! can turn on. This writes what release 0.1 wrote, whatever those are.

use serde_json::{Map, Number, Value};
use std::ops::RangeInclusive;

/// A fraction whose power of ten is in this range is written without an exponent.
const PLAIN_EXPONENTS: RangeInclusive<i32> = -5..=15;

/// Writes a value without spaces, and with each object's keys in the order of their bytes.
pub fn write(value: &Value) -> String {
    let mut writer = JsonWriter::default();
    writer.value(value);
    writer.out
}

/// Writes an object, such as a profile, as [`write()`] does.
pub fn write_object(object: &Map<String, Value>) -> String {
    let mut writer = JsonWriter::default();
    writer.object(object);
    writer.out
}

/// Writes a value for people to read, with a line for each item.
pub fn write_indented(value: &Value) -> String {
    let mut writer = JsonWriter {
        is_indented: true,
        ..JsonWriter::default()
    };
    writer.value(value);
    writer.out
}

#[derive(Default)]
struct JsonWriter {
    out: String,
    is_indented: bool,
    depth: usize,
}

impl JsonWriter {
    fn value(&mut self, value: &Value) {
        match value {
            Value::Null => self.out.push_str("null"),
            Value::Bool(true) => self.out.push_str("true"),
            Value::Bool(false) => self.out.push_str("false"),
            Value::Number(number) => self.out.push_str(&spell_number(number)),
            Value::String(text) => push_text(&mut self.out, text),
            Value::Array(list) => self.list(list),
            Value::Object(object) => self.object(object),
        }
    }

    fn list(&mut self, list: &[Value]) {
        self.open('[');
        for (index, item) in list.iter().enumerate() {
            self.begin_item(index);
            self.value(item);
        }
        self.close(']', list.len());
    }

    fn object(&mut self, object: &Map<String, Value>) {
        let mut entries: Vec<_> = object.iter().collect();
        entries.sort_unstable_by_key(|&(key, _)| key);
        self.open('{');
        for (index, (key, value)) in entries.into_iter().enumerate() {
            self.begin_item(index);
            push_text(&mut self.out, key);
            self.out.push_str(if self.is_indented { ": " } else { ":" });
            self.value(value);
        }
        self.close('}', object.len());
    }

    fn open(&mut self, bracket: char) {
        self.out.push(bracket);
        self.depth += 1;
    }

    fn begin_item(&mut self, index: usize) {
        if index > 0 {
            self.out.push(',');
        }
        self.break_line();
    }

    fn close(&mut self, bracket: char, items: usize) {
        self.depth -= 1;
        if items > 0 {
            self.break_line();
        }
        self.out.push(bracket);
    }

    fn break_line(&mut self) {
        if self.is_indented {
            self.out.push('\n');
            self.out.push_str(&"  ".repeat(self.depth));
        }
    }
}

fn push_text(out: &mut String, text: &str) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\u{8}' => out.push_str("\\b"),
            '\u{c}' => out.push_str("\\f"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '\0'..' ' => out.push_str(&format!("\\u{:04x}", u32::from(letter))),
            _ => out.push(letter),
        }
    }
    out.push('"');
}

fn spell_number(number: &Number) -> String {
    if let Some(whole) = number.as_u64() {
        whole.to_string()
    } else if let Some(whole) = number.as_i64() {
        whole.to_string()
    } else if let Some(float) = number.as_f64() {
        spell_float(float)
    } else {
        // Only `arbitrary_precision` lets a number be too large for a float.
        "null".into()
    }
}

fn spell_float(float: f64) -> String {
    let sign = if float.is_sign_negative() { "-" } else { "" };
    let scientific = shortest_scientific(float.abs());
    let (mantissa, exponent) = scientific.split_once('e').expect("`{:e}` writes an e");
    let exponent: i32 = exponent.parse().expect("an exponent is a whole number");
    if !PLAIN_EXPONENTS.contains(&exponent) {
        return format!("{sign}{mantissa}e{exponent:+}");
    }

    let digits = mantissa.replace('.', "");
    if exponent < 0 {
        let zeros = "0".repeat((-exponent - 1) as usize);
        return format!("{sign}0.{zeros}{digits}");
    }
    let whole_digits = exponent as usize + 1;
    if digits.len() <= whole_digits {
        return format!("{sign}{digits:0<whole_digits$}.0");
    }
    let (whole, fraction) = digits.split_at(whole_digits);
    format!("{sign}{whole}.{fraction}")
}

/// The fewest digits that read back as the same float, such as `1.25e-3`.
fn shortest_scientific(float: f64) -> String {
    let shortest = format!("{float:e}");
    // Halfway between two such spellings, Rust takes the higher and 0.1 took the even one. With a
    // stated precision, Rust rounds to even too.
    let mantissa = shortest.bytes().take_while(|&byte| byte != b'e');
    let decimals = mantissa.filter(u8::is_ascii_digit).count() - 1;
    let rounded = format!("{float:.decimals$e}");
    if rounded.parse() == Ok(float) {
        rounded
    } else {
        shortest
    }
}

#[cfg(test)]
mod tests {
    use super::{write, write_indented};
    use proptest::prelude::*;
    use serde_json::{Value, json};

    #[test]
    fn numbers_are_spelled_as_the_first_release_spelled_them() {
        let floats = json!([
            0.0,
            -0.0,
            0.5,
            1e-5,
            1e-6,
            9e15,
            1e16,
            -1.5e300,
            2f64.powi(-25)
        ]);
        assert_eq!(
            write(&floats),
            "[0.0,-0.0,0.5,0.00001,1e-6,9000000000000000.0,1e+16,-1.5e+300,2.9802322387695312e-8]"
        );
        assert_eq!(write(&json!([-3, u64::MAX])), "[-3,18446744073709551615]");
    }

    #[test]
    fn keys_are_sorted_and_only_what_must_be_is_escaped() {
        let value = json!({ "é": null, "b": "\"\\/\n\u{1}\u{7f}", "B": [true, {}] });
        assert_eq!(
            write(&value),
            "{\"B\":[true,{}],\"b\":\"\\\"\\\\/\\n\\u0001\u{7f}\",\"é\":null}"
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(5000))]

        /// The locked `serde_json` spells values as that of release 0.1 did.
        #[test]
        fn any_value_is_written_as_serde_json_writes_it(
            bits: u64,
            odd: u32,
            power in -60..60,
            text in "[\\x00-\\x7f]{0,8}.{0,4}",
        ) {
            let near_a_tie = f64::from(odd >> (bits % 32)) * 2f64.powi(power);
            let value: Value = json!({ text: [f64::from_bits(bits), near_a_tie, bits as i64, {}] });
            prop_assert_eq!(write(&value), value.to_string());
            prop_assert_eq!(write_indented(&value), format!("{value:#}"));
        }
    }
}
