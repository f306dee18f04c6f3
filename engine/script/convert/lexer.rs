//! Just enough of Lua's syntax to tell code from comments and strings.

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    /// A name, a keyword or a number.
    Word,
    Text,
    /// One letter of punctuation.
    Symbol,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// A string's text comes without its quotes.
    pub text: &'a str,
    /// Its offset in the code.
    pub start: usize,
}

impl Token<'_> {
    /// A string is never taken for the code that it spells.
    pub fn is(&self, code: &str) -> bool {
        self.kind != TokenKind::Text && self.text == code
    }

    pub fn is_any(&self, codes: &[&str]) -> bool {
        codes.iter().any(|code| self.is(code))
    }
}

/// It never fails. What is not closed runs to the end of the code.
pub fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer {
        code,
        offset: 0,
        tokens: Vec::new(),
        braces: Vec::new(),
    };
    while let Some(first) = lexer.rest().chars().next() {
        lexer.read(first);
    }
    lexer.tokens
}

#[derive(PartialEq)]
enum Brace {
    Table,
    /// It opens the code within a string, as in `` `{score} points` ``.
    Interpolation,
}

struct Lexer<'a> {
    code: &'a str,
    offset: usize,
    tokens: Vec<Token<'a>>,
    /// Those that are open.
    braces: Vec<Brace>,
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// If a long bracket such as `[==[` starts here, the text in it and the length of the whole.
fn long_bracket(code: &str) -> Option<(&str, usize)> {
    let after_first = code.strip_prefix('[')?;
    let after_level = after_first.trim_start_matches('=');
    let body = after_level.strip_prefix('[')?;
    let closing = format!("]{}]", "=".repeat(after_first.len() - after_level.len()));
    let (text, rest) = body.split_once(&closing).unwrap_or((body, ""));
    Some((text, code.len() - rest.len()))
}

/// The length of a string's text, up to one of the letters that end it.
fn string_length(body: &str, endings: &[char]) -> usize {
    let mut letters = body.char_indices().peekable();
    while let Some((offset, letter)) = letters.next() {
        if endings.contains(&letter) {
            return offset;
        }
        if letter == '\\' && letters.next().is_some_and(|(_, escaped)| escaped == 'u') {
            letters.next_if(|&(_, brace)| brace == '{');
        }
    }
    body.len()
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.code[self.offset..]
    }

    /// Adds a token, and moves on by a length.
    fn add(&mut self, kind: TokenKind, text: &'a str, length: usize) {
        self.tokens.push(Token {
            kind,
            text,
            start: self.offset,
        });
        self.offset = (self.offset + length).min(self.code.len());
    }

    fn read(&mut self, first: char) {
        let rest = self.rest();
        if first.is_whitespace() {
            self.offset += first.len_utf8();
        } else if let Some(comment) = rest.strip_prefix("--") {
            let line = || comment.find('\n').unwrap_or(comment.len());
            self.offset +=
                "--".len() + long_bracket(comment).map_or_else(line, |(_, length)| length);
        } else if let Some((text, length)) = long_bracket(rest) {
            self.add(TokenKind::Text, text, length);
        } else if first == '"' || first == '\'' {
            let length = string_length(&rest[1..], &[first]);
            self.add(TokenKind::Text, &rest[1..length + 1], length + 2);
        } else if first == '`' {
            self.offset += 1;
            self.read_interpolated_text();
        } else if is_in_word(first) {
            let length = rest
                .find(|letter| !is_in_word(letter))
                .unwrap_or(rest.len());
            self.add(TokenKind::Word, &rest[..length], length);
        } else {
            self.add(
                TokenKind::Symbol,
                &rest[..first.len_utf8()],
                first.len_utf8(),
            );
            if first == '{' {
                self.braces.push(Brace::Table);
            } else if first == '}' && self.braces.pop() == Some(Brace::Interpolation) {
                self.read_interpolated_text();
            }
        }
    }

    /// Reads up to the closing backtick, or to the next piece of code.
    fn read_interpolated_text(&mut self) {
        let (text, after) = self
            .rest()
            .split_at(string_length(self.rest(), &['`', '{']));
        if after.starts_with('{') {
            self.add(TokenKind::Text, text, text.len());
            self.add(TokenKind::Symbol, "{", 1);
            self.braces.push(Brace::Interpolation);
        } else {
            self.add(TokenKind::Text, text, text.len() + 1);
        }
    }
}

/// The tags in each `tags = { "a", "b" }`.
pub fn tags<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut tags = Vec::new();
    for (at, run) in tokens.windows(3).enumerate() {
        if run[0].is("tags") && run[1].is("=") && run[2].is("{") {
            let is_text = |token: &&Token| token.kind == TokenKind::Text;
            let list = tokens[at + 3..]
                .iter()
                .take_while(|token| is_text(token) || token.is(","));
            tags.extend(list.filter(is_text).map(|token| token.text));
        }
    }
    tags
}
