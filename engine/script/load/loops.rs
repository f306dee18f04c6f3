//! Luau's `for k, v in t do` would visit `t` in an order that depends on its history. So each
//! loop's list is passed through a function that gives a table to our `pairs`.

use super::lexer::{self, Token};

/// The global that holds that function.
pub const ITERATE: &str = "gw_iterate";

/// A loop whose `do` has not come yet.
struct OpenLoop {
    /// The place of its `in` among the tokens.
    start: usize,
    bracket_depth: usize,
}

/// Rewrites `in list do` as `in gw_iterate(list)do`. Every line stays where it was.
pub fn order_loops(code: &str) -> String {
    let tokens = lexer::tokens(code);
    let trusted: Vec<_> = ["pairs", "ipairs"]
        .into_iter()
        .filter(|name| is_only_called(&tokens, name))
        .collect();
    let mut insertions = Vec::new();
    let mut loops: Vec<OpenLoop> = Vec::new();
    let mut brackets = Vec::new();
    // The places of the brackets that were closed last.
    let mut last_pair = None;
    for (at, token) in tokens.iter().enumerate() {
        if token.is_any(&["(", "{", "["]) {
            brackets.push(at);
        } else if token.is_any(&[")", "}", "]"]) {
            last_pair = brackets.pop().map(|opening| (opening, at));
        } else if token.is("in") {
            loops.push(OpenLoop {
                start: at,
                bracket_depth: brackets.len(),
            });
        } else if token.is_any(&["do", "function", "for", "end"])
            && let Some(OpenLoop { start, .. }) =
                loops.pop_if(|open| open.bracket_depth == brackets.len())
            && token.is("do")
            && at > start + 1
        {
            // Luau has a quick way for a bare `ipairs(list)`, which the call would hide.
            let is_one_call = last_pair == Some((start + 2, at - 1));
            if !(is_one_call && tokens[start + 1].is_any(&trusted)) {
                insertions.push((tokens[start].start + "in".len(), format!(" {ITERATE}(")));
                insertions.push((token.start, ")".into()));
            }
        }
    }
    insert(code, insertions)
}

/// Whether a name can only stand for the global.
pub(super) fn is_only_called(tokens: &[Token], name: &str) -> bool {
    let mut mentions = tokens.windows(3).filter(|run| run[1].is(name));
    mentions.all(|run| !run[0].is("function") && run[2].is("("))
}

fn insert(code: &str, mut insertions: Vec<(usize, String)>) -> String {
    insertions.sort();
    let mut result = String::new();
    let mut copied = 0;
    for (offset, text) in insertions {
        result += &code[copied..offset];
        result += &text;
        copied = offset;
    }
    result + &code[copied..]
}

#[cfg(test)]
mod tests {
    use super::order_loops;

    #[test]
    fn every_list_but_a_bare_call_of_pairs_or_ipairs_is_passed_through_the_function() {
        for (code, expected) in [
            ("for k in t do end", "for k in gw_iterate( t )do end"),
            ("for k in pairs(t) do end", "for k in pairs(t) do end"),
            (
                "for k in pairs(t) and t do end",
                "for k in gw_iterate( pairs(t) and t )do end",
            ),
            (
                "local ipairs = f for k in ipairs(t) do end",
                "local ipairs = f for k in gw_iterate( ipairs(t) )do end",
            ),
            (
                "for k in f(function() do end end) do end",
                "for k in gw_iterate( f(function() do end end) )do end",
            ),
            (
                "x = `{f(function() for k in t do end end)}`",
                "x = `{f(function() for k in gw_iterate( t )do end end)}`",
            ),
            (
                "x = 'for k in t do' -- for k in t do",
                "x = 'for k in t do' -- for k in t do",
            ),
            (
                "x = `\\u{41} for k in t do \\{`",
                "x = `\\u{41} for k in t do \\{`",
            ),
        ] {
            assert_eq!(order_loops(code), expected);
        }
    }

    #[test]
    fn a_list_of_any_length_is_passed_through_it() {
        let code = format!("for k in {{{}}} do end", "1,".repeat(20_000));
        assert!(order_loops(&code).starts_with("for k in gw_iterate( {1,"));
    }
}
