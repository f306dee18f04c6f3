//! RON's grammar, its errors and its limits.

use super::parse;
use crate::content::{Key, Node, NodeValue, Source};
use crate::{Fault, limits};
use proptest::prelude::*;
use std::sync::Arc;

fn read(text: &str) -> Result<Node, Fault> {
    parse(&Arc::new(Source {
        path: "a.ron".into(),
        pack: "a".into(),
        text: text.into(),
    }))
}

#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(read(text).unwrap().to_string(), *expected, "{text}");
    }
}

#[track_caller]
fn assert_refused(text: &str, place: &str, message: &str) {
    let fault = read(text).unwrap_err();
    assert_eq!(fault.message(), message, "{text}");
    let shown = fault.to_string();
    assert!(shown.contains(&format!("a.ron:{place}\n")), "{shown}");
}

#[test]
fn every_form_of_number_has_its_value() {
    assert_reads(&[
        (
            "[.5, -.5, +.5, 1., -1., 1.e2]",
            "[0.5, -0.5, 0.5, 1, -1, 100]",
        ),
        (
            "[inf, -inf, +inf, -inff32, NaN]",
            "[inf, -inf, inf, -inf, NaN]",
        ),
        ("[0x1f32, 0o17, -0b101, 0xffu8]", "[7986, 15, -5, 255]"),
        (
            "[1_000, 2i64, 1.5f32, 3f64, 25E-1, 007]",
            "[1000, 2, 1.5, 3, 2.5, 7]",
        ),
    ]);
}

#[test]
fn every_form_of_text_has_its_value() {
    assert_reads(&[
        (r#""\x41\u{e9}\n\\\"\'""#, r#""Aé\n\\\"'""#),
        (r##"[r"\n", r#"a"#, r""]"##, r#"["\\n", "a", ""]"#),
        (r###"r##"#"#"##"###, r##""#\"#""##),
        (r#"['é', '\'', '\"', '\u{41}']"#, r#"["é", "'", "\"", "A"]"#),
    ]);
}

#[test]
fn structs_tuples_and_options_become_tables_and_lists() {
    assert_reads(&[
        (
            "[(), (1), (a: 1,), {1: b, true: c}]",
            "[(), [1], (a: 1), (1: b, true: c)]",
        ),
        ("[A, A(), A(b, 2)]", "[A, (type: A), (type: A, 1: b, 2: 2)]"),
        (
            "Дом(info: Some(Some(1)), b: None)",
            "(type: Дом, info: 1, b: None)",
        ),
        ("#![enable(a, b)] #![type = \"c\"] /* /* */ */ 1 // d", "1"),
    ]);
}

#[test]
fn an_entry_is_placed_at_its_key_and_an_item_at_itself() {
    let node = read("(\n  a: \"x\ny\", b:\n [1,\n  2])").unwrap();
    let place = |path| {
        let place = &node.find(&Key::path(path)).unwrap().place;
        (place.line, place.column)
    };
    assert_eq!(
        ["a", "b", "b.1", "b.2"].map(place),
        [(2, 3), (3, 5), (4, 3), (5, 3)]
    );
}

#[test]
fn a_syntax_error_names_its_place_and_its_likely_cause() {
    assert_refused("[1 2]", "1:4", "a comma is missing before this");
    assert_refused(
        "[1,\n2",
        "2:2",
        "the file ends too soon: Expected closing `]` in array",
    );
    assert_refused(
        "(a: 1, b: , c: 1)",
        "1:10",
        "Expected value in struct field",
    );
    assert_refused(
        "(a = 1)",
        "1:4",
        "write a colon after a field's name, not =",
    );
    assert_refused("[-- a\n]", "1:2", "a comment starts with //");
    assert_refused(
        "[\u{a0}]",
        "1:2",
        "this is a special space (U+00A0); write a plain one",
    );
    assert_refused(r#"["ab\q"]"#, "1:5", "unknown escape sequence");
    assert_refused("[\"a]", "1:2", "Expected end of string");
    assert_refused("[/* a]", "1:2", "Unclosed block comment");
    assert_refused("[0xg]", "1:4", "Unexpected char 'g'");
}

#[test]
fn what_content_cannot_hold_is_refused_unless_a_syntax_error_follows() {
    assert_refused("[1e]", "1:2", "1e is not a usable number");
    assert_refused("[b'é']", "1:2", "this character is more than one byte");
    assert_refused(
        "(a: 1,\na: 2)",
        "2:1",
        "the key \"a\" is repeated; it is also on line 1",
    );
    assert_refused(
        "(a: 1,\na: 2]",
        "2:5",
        "Expected closing `)` or `}` in struct",
    );
    let not_a_key = "expected text, a whole number or a boolean as a key, found inf";
    assert_refused("{inf: 1}", "1:2", not_a_key);
}

#[test]
fn every_kind_of_bracket_nests_up_to_the_limit_and_no_further() {
    for (open, close) in [
        ("[", "]"),
        ("(a:", ")"),
        ("A(", ")"),
        ("Some(", ")"),
        ("{1:", "}"),
    ] {
        let nested = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        assert!(read(&nested(limits::NESTING)).is_ok(), "{open}");
        for depth in [limits::NESTING + 1, 100_000] {
            let fault = read(&nested(depth)).unwrap_err();
            assert_eq!(
                fault.message(),
                "this is nested past the limit of 64 levels"
            );
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn what_the_ron_crate_writes_reads_back(
        text in any::<String>(),
        character in any::<char>(),
        number in any::<f64>(),
        whole in any::<i32>(),
    ) {
        let written = ron::to_string(&(&text, character, number, whole)).unwrap();
        let expected = [
            NodeValue::Text(text),
            NodeValue::Text(character.into()),
            NodeValue::Number(number),
            NodeValue::Number(whole.into()),
        ];
        let expected = NodeValue::List(expected.map(Node::from).into());
        prop_assert_eq!(read(&written).unwrap().value, expected);
    }

    #[test]
    fn any_text_is_read_or_refused_at_one_of_its_lines(
        text in r#"[\[\](){}:,#!='"\\/*rbxu01.e_é \n-]{0,16}"#,
    ) {
        if let Err(fault) = read(&text) {
            let lines = 1..=text.split('\n').count();
            prop_assert!(lines.contains(&fault.line().unwrap()), "{}", fault);
        }
    }
}
