//! What the text of a RON file looks like after an edit.

use gridwright::internal::editing::{put, read_ron, rewritten};
use gridwright::internal::{EngineVersion, Key};

fn edit(text: &str, path: &str, new: &str) -> String {
    let mut value = read_ron("a.ron", text.as_bytes()).unwrap();
    let new = read_ron("new", new.as_bytes()).unwrap();
    assert!(put(&mut value, &Key::path(path), new));
    let bytes = rewritten("a.ron", text.as_bytes(), EngineVersion::current(), &value);
    String::from_utf8(bytes.unwrap()).unwrap()
}

#[test]
fn a_value_keeps_the_form_in_which_it_was_written() {
    assert_eq!(edit("(a: 'x')", "a", "\"y\""), "(a: 'y')");
    assert_eq!(edit("(a: 0xff)", "a", "16"), "(a: 0x10)");
    assert_eq!(edit("(a: r#\"x\"#)", "a", r#""\"y""#), "(a: r#\"\"y\"#)");
    assert_eq!(edit("(a: 1..=5)", "a.to", "7"), "(a: 1..=7)");
    assert_eq!(edit("(a: Some(1))", "a", "2"), "(a: Some(2))");
    assert_eq!(edit("(a: (1, 2))", "a", "[1, 3, 4]"), "(a: (1, 3, 4))");
    assert_eq!(edit("\"ab\ncd\"", "", r#""ab\nxy""#), "\"ab\nxy\"");
    assert_eq!(edit("[NaN, 1.50]", "3", "2"), "[NaN, 1.50, 2]");
}

#[test]
fn a_painted_row_keeps_its_comment_and_a_new_row_gets_its_own_line() {
    let old = "[\r\n\t\"aaa\", // top\r\n\t\"bbb\" // end\r\n]\n";
    assert_eq!(
        edit(old, "", r#"["axa", "bbb", "ccc"]"#),
        "[\r\n\t\"axa\", // top\r\n\t\"bbb\", // end\r\n\t\"ccc\",\r\n]\n"
    );
}

#[test]
fn a_removed_entry_takes_its_line_or_its_comma_with_it() {
    let tall = "(\n  // First.\n  a: 1,\n  b: 2,\n)";
    assert_eq!(edit(tall, "a", "None"), "(\n  // First.\n  b: 2,\n)");
    assert_eq!(edit("[1, 2, 3]", "3", "None"), "[1, 2]");
    assert_eq!(edit("[1, 2, 3]", "1", "None"), "[2, 3]");
}

#[test]
fn a_new_entry_is_indented_as_its_file_is() {
    let old = "{\n  \"a\": (rows: [\"x\"]),\n}\n";
    let expected = r#"{
  "a": (rows: ["x"]),
  "new": (
    rows: [
      "xxx",
      "x.x",
    ],
  ),
}
"#;
    assert_eq!(edit(old, "new", r#"(rows: ["xxx", "x.x"])"#), expected);
}
