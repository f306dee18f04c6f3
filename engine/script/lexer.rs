//! Just enough of Lua's syntax to tell code from comments and strings.

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    Text,
    Symbol,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    /// A string's text comes without its quotes.
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn is(&self, code: &str) -> bool {
        self.kind != Kind::Text && self.text == code
    }
}

/// The length of the long bracket's opening and of the whole, if one starts here.
fn long_bracket(rest: &str) -> Option<(usize, usize)> {
    let level = rest
        .strip_prefix('[')?
        .bytes()
        .take_while(|&byte| byte == b'=')
        .count();
    let closing = rest[level + 1..]
        .starts_with('[')
        .then(|| format!("]{}]", "=".repeat(level)))?;
    Some((
        level + 2,
        rest.find(&closing)
            .map_or(rest.len(), |end| end + closing.len()),
    ))
}

pub fn tokens(code: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    while let Some(first) = code[start..].chars().next() {
        let rest = &code[start..];
        let mut add = |kind, text| tokens.push(Token { kind, text, start });
        start += if first.is_whitespace() {
            first.len_utf8()
        } else if let Some(comment) = rest.strip_prefix("--") {
            2 + long_bracket(comment).map_or_else(
                || comment.find('\n').unwrap_or(comment.len()),
                |(_, length)| length,
            )
        } else if let Some((opening, length)) = long_bracket(rest) {
            add(
                Kind::Text,
                rest.get(opening..length.saturating_sub(opening))
                    .unwrap_or_default(),
            );
            length
        } else if matches!(first, '"' | '\'' | '`') {
            let mut escaped = false;
            let end = rest[1..].find(|letter| {
                !std::mem::replace(&mut escaped, false) && {
                    escaped = letter == '\\';
                    letter == first
                }
            });
            add(Kind::Text, &rest[1..end.map_or(rest.len(), |end| end + 1)]);
            end.map_or(rest.len(), |end| end + 2)
        } else if is_word(first) {
            let length = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
            add(Kind::Word, &rest[..length]);
            length
        } else {
            add(Kind::Symbol, &rest[..first.len_utf8()]);
            first.len_utf8()
        };
    }
    tokens
}

/// The tags in each `tags = { "a", "b" }`.
pub fn tags<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = &'a str> {
    let starts = (3..tokens.len()).filter(|&at| {
        tokens[at - 3].is("tags") && tokens[at - 2].is("=") && tokens[at - 1].is("{")
    });
    let lists = starts.flat_map(|at| {
        tokens[at..]
            .iter()
            .take_while(|token| token.kind == Kind::Text || token.is(","))
    });
    lists
        .filter(|token| token.kind == Kind::Text)
        .map(|token| token.text)
}
