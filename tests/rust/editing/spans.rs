//! Edits of random RON files change their own span, and nothing else.

use crate::support::{Dice, fuzz};
use gridwright::internal::editing::{item_key, path_to, put, read_ron, rewritten, to_ron};
use gridwright::internal::{EngineVersion, Key, Node, NodeValue};
use std::ops::Range;

const PLAIN_VALUES: [&str; 14] = [
    "1",
    "-2.50",
    "1_000",
    "1e3",
    ".5",
    "true",
    "Stopper",
    "'x'",
    r"'\''",
    r#""a // b""#,
    r#""], \" é игра""#,
    r##"r#"a "raw" )"#"##,
    "1..=5",
    "b'a'",
];
const SPACES: [&str; 6] = ["", "", " ", "\n", "\n    ", "\n\t"];

/// A value that was written, with the span of its text.
struct WrittenValue {
    path: Vec<Key>,
    span: Range<usize>,
    /// A key that it lacks, if it is a list or a table.
    free_key: Option<Key>,
}

struct RandomFile<'a> {
    dice: &'a mut Dice,
    text: String,
    values: Vec<WrittenValue>,
    /// Each comment, with where it is.
    comments: Vec<(usize, String)>,
}

impl<'a> RandomFile<'a> {
    fn new(dice: &'a mut Dice) -> Self {
        let mut file = Self {
            text: dice.pick(&["", "#![enable(implicit_some)]\n"]).into(),
            dice,
            values: Vec::new(),
            comments: Vec::new(),
        };
        file.gap();
        file.value(Vec::new());
        file.gap();
        file
    }

    fn gap(&mut self) {
        self.text += self.dice.pick(&SPACES);
        let number = self.comments.len();
        let comment = match self.dice.below(8) {
            0 => format!("// note {number}: \"], ü\n"),
            1 => format!("/* note {number}: /* ) */ , */"),
            _ => return,
        };
        self.comments
            .push((self.text.len(), comment.trim_end().into()));
        self.text += &comment;
        self.text += self.dice.pick(&SPACES);
    }

    fn value(&mut self, path: Vec<Key>) {
        let is_optional = self.dice.one_in(10);
        if is_optional {
            self.text += "Some(";
        }
        let start = self.text.len();
        let mut free_key = None;
        if path.is_empty() || (path.len() < 3 && self.dice.one_in(2)) {
            free_key = Some(self.brackets(&path));
        } else {
            self.text += self.dice.pick(&PLAIN_VALUES);
        }
        let span = start..self.text.len();
        self.values.push(WrittenValue {
            path,
            span,
            free_key,
        });
        if is_optional {
            self.text += ")";
        }
    }

    fn brackets(&mut self, path: &[Key]) -> Key {
        let forms = [("[", "]"), ("{", "}"), ("(", ")"), ("Level(", ")")];
        let (open, close) = self.dice.pick(&forms);
        let count = self.dice.below(5);
        let is_positional = open == "[" || (close == ")" && count > 0 && self.dice.one_in(3));
        self.text += open;
        for index in 0..count {
            self.gap();
            let mut key = item_key(index);
            if !is_positional {
                let quote = if open == "{" { "\"" } else { "" };
                self.text += &format!("{quote}key{index}{quote}:");
                self.gap();
                key = Key::Text(format!("key{index}"));
            }
            self.value(path_to(path, key));
            if self.dice.one_in(6) {
                self.gap();
            }
            if index + 1 < count || self.dice.one_in(2) {
                self.text += ",";
            }
        }
        self.gap();
        self.text += close;
        if is_positional {
            return item_key(count);
        }
        self.dice.pick(&["extra", "not a name", "#"]).into()
    }
}

/// One of the ways in which people save a file.
struct Saving {
    line_end: &'static str,
    encoding: usize,
}

impl Saving {
    fn pick(dice: &mut Dice) -> Self {
        Self {
            line_end: dice.pick(&["\n", "\r\n", "\r"]),
            encoding: dice.below(4),
        }
    }

    fn bytes(&self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.line_end);
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

fn edited(bytes: &[u8], path: &[Key], new: Node) -> Vec<u8> {
    let mut value = read_ron("test.ron", bytes).unwrap();
    assert!(put(&mut value, path, new));
    let result = rewritten("test.ron", bytes, EngineVersion::current(), &value);
    let text = String::from_utf8_lossy(bytes);
    let result = result.unwrap_or_else(|fault| panic!("{fault}\n{text}\n{}", to_ron(&value)));
    assert_eq!(read_ron("test.ron", &result).unwrap(), value, "{text}");
    result
}

#[test]
fn an_edit_changes_only_its_own_span_however_the_file_was_saved() {
    fuzz(1000, 1, |dice| {
        let saving = Saving::pick(dice);
        let file = RandomFile::new(dice);
        let WrittenValue { path, span, .. } = &file.values[file.dice.below(file.values.len())];
        let mut expected = file.text.clone();
        expected.replace_range(span.clone(), "424242");
        let new = NodeValue::Number(424_242.0).into();
        let result = edited(&saving.bytes(&file.text), path, new);
        assert!(result == saving.bytes(&expected), "{}", file.text);
        true
    });
}

#[test]
fn adding_and_removing_stay_within_the_brackets_and_keep_the_comments_there() {
    let additions = ["7", r####"(title: "New", rows: ["###", "#.#"])"####, "[]"];
    fuzz(2000, 2, |dice| {
        let file = RandomFile::new(dice);
        let chosen = &file.values[file.dice.below(file.values.len())];
        let addition = read_ron("", file.dice.pick(&additions).as_bytes()).unwrap();
        let (path, new) = match &chosen.free_key {
            Some(key) if file.dice.one_in(2) => (path_to(&chosen.path, key.clone()), addition),
            _ => (chosen.path.clone(), NodeValue::Nil.into()),
        };
        let Some((_, parent_path)) = path.split_last() else {
            return false;
        };
        let mut values = file.values.iter();
        let parent = &values.find(|it| it.path == parent_path).unwrap().span;
        let is_removal = new.value == NodeValue::Nil;
        let result = String::from_utf8(edited(file.text.as_bytes(), &path, new)).unwrap();
        assert!(result.starts_with(&file.text[..parent.start]), "{result}");
        assert!(result.ends_with(&file.text[parent.end..]), "{result}");

        // A removed entry takes its own comments with it, and some forms have no room for a gap.
        let has_keys = matches!(path.last(), Some(Key::Text(_)));
        let is_list = file.text[parent.clone()].starts_with('[');
        for (at, comment) in &file.comments {
            let may_go = is_removal && parent.contains(at) && !has_keys && !is_list;
            let is_own = is_removal && parent.contains(at) && is_within_entry(&file, &path, *at);
            assert!(
                may_go || is_own || result.contains(comment),
                "{comment} is lost from\n{}\nin\n{result}",
                file.text
            );
        }
        true
    });
}

/// Equal items of a list cannot be told apart, so any of them may be the one that goes.
fn is_within_entry(file: &RandomFile, path: &[Key], offset: usize) -> bool {
    let root = read_ron("", file.text.as_bytes()).unwrap();
    let is_alike = |other: &&WrittenValue| {
        other.path.len() == path.len() && root.find(&other.path) == root.find(path)
    };
    file.values.iter().filter(is_alike).any(|value| {
        let start = match value.path.last() {
            Some(Key::Text(key)) => file.text[..value.span.start].rfind(key).unwrap(),
            _ => value.span.start,
        };
        (start..value.span.end).contains(&offset)
    })
}
