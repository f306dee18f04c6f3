//! Cutting RON text into tokens.

use unicode_ident::{is_xid_continue, is_xid_start};

pub const FLOAT_SUFFIXES: &[&str] = &["f32", "f64"];
pub const INTEGER_SUFFIXES: &[&str] = &[
    "i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RonTokenKind {
    Name,
    Number,
    String,
    Character,
    /// A byte or a string of them.
    Bytes,
    /// `..` or `..=`.
    Range,
    /// A bracket or other punctuation.
    Symbol(char),
    /// Something that is not RON, or that is never closed.
    Invalid,
    End,
}

/// A position in a text.
#[derive(Clone, Copy)]
pub struct TextPosition {
    /// In bytes from the start of the text.
    pub offset: usize,
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
}

impl TextPosition {
    /// Returns the position some ASCII characters further along the same line.
    pub fn plus(self, bytes: usize) -> Self {
        Self {
            offset: self.offset + bytes,
            line: self.line,
            column: self.column + bytes as u32,
        }
    }

    /// Returns the position after a text that starts here.
    pub fn after(mut self, text: &str) -> Self {
        self.offset += text.len();
        for character in text.chars() {
            if character == '\n' {
                self.line += 1;
                self.column = 1;
            } else {
                self.column += 1;
            }
        }
        self
    }
}

#[derive(Clone, Copy)]
pub struct RonToken<'a> {
    pub kind: RonTokenKind,
    pub text: &'a str,
    pub start: TextPosition,
}

impl RonToken<'_> {
    /// Returns whether it is a number or a single byte.
    pub fn is_number(&self) -> bool {
        let is_byte = self.kind == RonTokenKind::Bytes && self.text.starts_with("b'");
        self.kind == RonTokenKind::Number || is_byte
    }
}

/// Gives one token after another, without spaces and comments. A copy can look ahead.
#[derive(Clone)]
pub struct RonLexer<'a> {
    /// The text that has not been read.
    rest: &'a str,
    position: TextPosition,
}

impl<'a> RonLexer<'a> {
    pub fn new(text: &'a str) -> Self {
        let position = TextPosition {
            offset: 0,
            line: 1,
            column: 1,
        };
        Self {
            rest: text,
            position,
        }
    }

    /// Returns the next token. At the end of the text, that is `End` again and again.
    pub fn next_token(&mut self) -> RonToken<'a> {
        let before_gap = self.rest;
        self.skip_gap();
        let start = self.position.after(self.read_since(before_gap));
        let before_token = self.rest;
        let kind = self.scan();
        let text = self.read_since(before_token);
        self.position = start.after(text);
        RonToken { kind, text, start }
    }

    fn read_since(&self, earlier: &'a str) -> &'a str {
        &earlier[..earlier.len() - self.rest.len()]
    }

    fn take_char(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// Skips a prefix and returns true, if the text has it next.
    fn eat(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn eat_any(&mut self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.eat(prefix))
    }

    /// Skips one of these words and returns true, unless it is only the start of a longer name.
    fn eat_word(&mut self, words: &[&str]) -> bool {
        for word in words {
            if let Some(rest) = self.rest.strip_prefix(word)
                && !rest.starts_with(is_xid_continue)
            {
                self.rest = rest;
                return true;
            }
        }
        false
    }

    /// Skips the characters that pass a test, and returns them.
    fn eat_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let before = self.rest;
        self.rest = before.trim_start_matches(test);
        self.read_since(before)
    }

    /// Skips spaces and comments. A comment that is never closed is left, to become a token.
    fn skip_gap(&mut self) {
        loop {
            self.eat_while(is_space);
            if self.eat("//") {
                self.eat_while(|character| character != '\n');
            } else if let Some(rest) = after_block_comment(self.rest) {
                self.rest = rest;
            } else {
                return;
            }
        }
    }

    fn scan(&mut self) -> RonTokenKind {
        let Some(first) = self.rest.chars().next() else {
            return RonTokenKind::End;
        };
        match first {
            '(' | ')' | '[' | ']' | '{' | '}' | ':' | ',' | '#' | '!' | '=' => {
                self.take_char();
                RonTokenKind::Symbol(first)
            }
            '"' => self.string(),
            '\'' => self.character(),
            'r' if starts_raw_string(self.rest) => self.raw_string(),
            'b' if starts_quoted(&self.rest[1..]) => self.bytes(),
            '.' if self.eat_any(&["..=", ".."]) => RonTokenKind::Range,
            _ if starts_number(self.rest) => self.number(),
            _ if first == '_' || is_xid_start(first) => self.name(),
            _ => {
                if !self.eat("/*") {
                    self.take_char();
                }
                RonTokenKind::Invalid
            }
        }
    }

    fn string(&mut self) -> RonTokenKind {
        self.eat("\"");
        while let Some(character) = self.take_char() {
            if character == '"' {
                return RonTokenKind::String;
            }
            if character == '\\' {
                self.take_char();
            }
        }
        RonTokenKind::Invalid
    }

    fn raw_string(&mut self) -> RonTokenKind {
        self.eat("r");
        let hashes = self.eat_while(|character| character == '#');
        self.eat("\"");
        let Some((_, rest)) = self.rest.split_once(&format!("\"{hashes}")) else {
            return RonTokenKind::Invalid;
        };
        self.rest = rest;
        RonTokenKind::String
    }

    fn character(&mut self) -> RonTokenKind {
        self.eat("'");
        match self.take_char() {
            None | Some('\'') => return RonTokenKind::Invalid,
            Some('\\') => self.skip_escape(),
            Some(_) => {}
        }
        if self.eat("'") {
            RonTokenKind::Character
        } else {
            RonTokenKind::Invalid
        }
    }

    /// Skips what follows a backslash.
    fn skip_escape(&mut self) {
        if self.eat("u{") {
            self.eat_while(|character| character != '}');
            self.eat("}");
        } else if self.take_char() == Some('x') {
            self.take_char();
            self.take_char();
        }
    }

    fn bytes(&mut self) -> RonTokenKind {
        self.eat("b");
        match self.scan() {
            RonTokenKind::Invalid => RonTokenKind::Invalid,
            _ => RonTokenKind::Bytes,
        }
    }

    fn number(&mut self) -> RonTokenKind {
        self.eat_any(&["+", "-"]);
        if self.eat_any(&["inf", "NaN"]) {
            self.eat_word(FLOAT_SUFFIXES);
            return RonTokenKind::Number;
        }
        let Some(radix) = radix_of(self.rest) else {
            self.decimal();
            return RonTokenKind::Number;
        };
        self.rest = &self.rest[RADIX_PREFIX_BYTES..];
        if self.eat_digits(radix).is_empty() {
            self.eat_while(|character| character.is_ascii_alphanumeric());
            return RonTokenKind::Invalid;
        }
        self.eat_word(INTEGER_SUFFIXES);
        RonTokenKind::Number
    }

    fn decimal(&mut self) {
        self.eat_digits(10);
        let has_point = !self.rest.starts_with("..") && self.eat(".");
        if has_point && starts_with_digit(self.rest) {
            self.eat_digits(10);
        }
        let has_exponent = self.eat_any(&["e", "E"]);
        if has_exponent {
            self.eat_any(&["+", "-"]);
            self.eat_digits(10);
        }
        if !self.eat_word(FLOAT_SUFFIXES) && !has_point && !has_exponent {
            self.eat_word(INTEGER_SUFFIXES);
        }
    }

    fn eat_digits(&mut self, radix: u32) -> &'a str {
        self.eat_while(|character| character == '_' || character.is_digit(radix))
    }

    fn name(&mut self) -> RonTokenKind {
        if self.eat_word(&["inf", "NaN"]) {
            return RonTokenKind::Number;
        }
        let is_raw = self.eat("r#");
        self.eat_while(|next| is_xid_continue(next) || (is_raw && ".+-".contains(next)));
        RonTokenKind::Name
    }
}

/// The length of `0x`, `0o` and `0b`.
pub const RADIX_PREFIX_BYTES: usize = 2;

/// Returns the radix that the start of a number names, if it names one.
pub fn radix_of(number: &str) -> Option<u32> {
    match number.as_bytes() {
        [b'0', b'x' | b'X', ..] => Some(16),
        [b'0', b'o' | b'O', ..] => Some(8),
        [b'0', b'b' | b'B', ..] => Some(2),
        _ => None,
    }
}

/// RON's spaces are Rust's, which leave out the no-break space and its like.
fn is_space(character: char) -> bool {
    matches!(
        character,
        ' ' | '\t'..='\r' | '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}'
    )
}

/// If a text starts with a block comment that is closed, returns what follows. Comments nest.
fn after_block_comment(text: &str) -> Option<&str> {
    let mut lexer = RonLexer::new(text.strip_prefix("/*")?);
    let mut depth = 1_usize;
    while depth > 0 {
        if lexer.eat("/*") {
            depth += 1;
        } else if lexer.eat("*/") {
            depth -= 1;
        } else {
            lexer.take_char()?;
        }
    }
    Some(lexer.rest)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|character: char| character.is_ascii_digit())
}

fn starts_raw_string(text: &str) -> bool {
    text.strip_prefix('r')
        .is_some_and(|rest| rest.trim_start_matches('#').starts_with('"'))
}

fn starts_quoted(text: &str) -> bool {
    text.starts_with(['"', '\'']) || starts_raw_string(text)
}

fn starts_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let has_sign = unsigned.len() < text.len();
    if has_sign && (unsigned.starts_with("inf") || unsigned.starts_with("NaN")) {
        return true;
    }
    starts_with_digit(unsigned.strip_prefix('.').unwrap_or(unsigned))
}
