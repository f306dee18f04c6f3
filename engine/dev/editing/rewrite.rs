//! Finding the smallest changes to a RON text that give it another value.

use super::outline::{Outline, OutlineItem, span_of_file};
use super::splices::{Span, Splice, spliced};
use super::values::{NAME_KEY, SharedEnds, entries_of, is_same, operand_of, struct_name};
use super::writer::{
    RonWriter, character_literal, fields, indentation, is_field_name, map_key, positional_fields,
    word,
};
use crate::Fault;
use crate::content::{EngineVersion, Key, Node, NodeValue, Source, parse_for};

/// Returns a RON file that holds another value. Only the text of the parts that differ changes, so
/// comments, layout, line ends and the encoding stay.
///
/// Fails if the file is not RON, or if RON cannot hold the value.
pub fn rewritten(
    path: &str,
    bytes: &[u8],
    version: EngineVersion,
    new: &Node,
) -> Result<Vec<u8>, Fault> {
    let source = Source::decode(path, "", bytes)?;
    let old = parse_for(&source, version)?;
    let mut rewriter = Rewriter {
        text: &source.text,
        writer: RonWriter::like(&source.text),
        splices: Vec::new(),
    };
    rewriter.value(span_of_file(&source.text), &old, new);
    let bytes = spliced(bytes, rewriter.splices);
    if !is_same(
        &parse_for(&Source::decode(path, "", &bytes)?, version)?,
        new,
    ) {
        return Err(Fault::in_file(path, "this value cannot be written as RON"));
    }
    Ok(bytes)
}

/// An item that is to be added to a list or a table.
struct Addition<'a> {
    /// Its key and colon, or nothing.
    label: String,
    value: &'a Node,
}

struct Rewriter<'a> {
    text: &'a str,
    writer: RonWriter<'a>,
    splices: Vec<Splice>,
}

impl<'a> Rewriter<'a> {
    fn splice(&mut self, span: Span, text: impl Into<String>) {
        let text = text.into();
        self.splices.push(Splice { span, text });
    }

    fn value(&mut self, span: Span, old: &Node, new: &Node) {
        if is_same(old, new) {
            return;
        }
        let Some(outline) = Outline::of(self.text, span.clone()) else {
            return self.replace(span, new);
        };
        let name = outline.name.clone().map(|name| &self.text[name]);
        if name == Some("Some") {
            return self.value(outline.items[0].value.clone(), old, new);
        }
        let is_blank = self.text[outline.open + 1..outline.close].trim().is_empty();
        match (&old.value, &new.value) {
            _ if is_blank => self.replace(span, new),
            // A tuple with no items would read as a struct.
            (NodeValue::List(old), NodeValue::List(new))
                if outline.bracket == '[' || !new.is_empty() =>
            {
                self.list(&outline, old, new);
            }
            (NodeValue::Table(_), NodeValue::List(_)) if name == Some("Append") => {
                self.unwrap_addition(span, &outline, old, new);
            }
            (NodeValue::Table(_), NodeValue::Table(_))
                if name.is_none() || struct_name(new).is_some() =>
            {
                self.table(span, &outline, old, new);
            }
            _ => self.replace(span, new),
        }
    }

    /// Turns `Append([…])` into a whole list, in which the items that it had keep their text.
    fn unwrap_addition(&mut self, span: Span, outline: &Outline, old: &Node, new: &Node) {
        let Some(operand) = operand_of(old, "Append") else {
            return self.replace(span, new);
        };
        let inner = outline.items[0].value.clone();
        self.splice(span.start..inner.start, "");
        self.splice(inner.end..span.end, "");
        self.value(inner, operand, new);
    }

    fn replace(&mut self, span: Span, new: &Node) {
        let written = &self.text[span.clone()];
        let text = in_same_form(written, new)
            .unwrap_or_else(|| self.writer.value(new, self.indent_at(span.start)));
        self.splice(span, text);
    }

    fn list(&mut self, outline: &Outline, old: &[Node], new: &[Node]) {
        let shared = SharedEnds::of(old, new);
        let (old_end, new_end) = (old.len() - shared.end, new.len() - shared.end);
        let paired_end = old_end.min(new_end);
        for index in shared.start..paired_end {
            self.value(outline.items[index].value.clone(), &old[index], &new[index]);
        }
        let stays = |index| index < paired_end || index >= old_end;
        let staying: Vec<bool> = (0..old.len()).map(stays).collect();
        self.remove(outline, &staying);
        let added = new[paired_end..new_end].iter().map(|value| Addition {
            label: String::new(),
            value,
        });
        let after = paired_end.checked_sub(1);
        self.add(outline, after, &Vec::from_iter(added), shared.end > 0);
    }

    fn table(&mut self, span: Span, outline: &Outline, old: &Node, new: &Node) {
        let is_named = outline.name.is_some();
        let old_entries = entries_of(old).into_iter().flatten();
        let old_entries: Vec<_> = old_entries.skip(usize::from(is_named)).collect();
        if outline.is_positional() {
            let Some(new_items) = positional_fields(new) else {
                return self.replace(span, new);
            };
            let old_items = old_entries.iter().map(|&(_, value)| value.clone());
            self.rename(outline, old, new);
            return self.list(outline, &Vec::from_iter(old_items), &new_items);
        }

        let mut staying = Vec::new();
        for (item, &(key, old_value)) in outline.items.iter().zip(&old_entries) {
            if let Some(new_value) = new.child(key) {
                self.value(item.value.clone(), old_value, new_value);
            }
            staying.push(new.child(key).is_some() || old_value.value == NodeValue::Nil);
        }
        self.remove(outline, &staying);

        let mut added = if is_named {
            fields(new)
        } else {
            new.entries().collect()
        };
        added.retain(|(key, _)| entries_of(old).is_some_and(|old| !old.contains_key(*key)));
        let is_struct = outline.bracket == '(' && added.iter().all(|(key, _)| is_field_name(key));
        if outline.bracket == '(' && !is_struct {
            let keys: Vec<&Key> = old_entries.iter().map(|&(key, _)| key).collect();
            self.make_map(span, outline, &keys, &staying, new);
        } else {
            self.rename(outline, old, new);
        }
        let added = added.into_iter().map(|(key, value)| Addition {
            label: if is_struct {
                format!("{key}: ")
            } else {
                format!("{}: ", map_key(key))
            },
            value,
        });
        let after = staying.iter().rposition(|&stays| stays);
        self.add(outline, after, &Vec::from_iter(added), false);
    }

    fn rename(&mut self, outline: &Outline, old: &Node, new: &Node) {
        if let Some(span) = &outline.name
            && let Some(name) = struct_name(new)
            && struct_name(old) != Some(name)
        {
            self.splice(span.clone(), word(name));
        }
    }

    /// Turns a struct into a map, for the sake of a new key that is no name.
    fn make_map(
        &mut self,
        span: Span,
        outline: &Outline,
        keys: &[&Key],
        stay: &[bool],
        new: &Node,
    ) {
        let open = match struct_name(new) {
            Some(name) if outline.name.is_some() => format!("{{ {NAME_KEY:?}: {}, ", word(name)),
            _ => "{".into(),
        };
        self.splice(span.start..outline.open + 1, open);
        self.splice(outline.close..span.end, "}");
        for ((item, key), &stays) in outline.items.iter().zip(keys).zip(stay) {
            if stays && let Some(written) = &item.key {
                self.splice(written.clone(), map_key(key));
            }
        }
    }

    /// Removes the items that do not stay. The comments between them do.
    fn remove(&mut self, outline: &Outline, staying: &[bool]) {
        // The end of the value before, as long as the comma after that value is still there.
        let mut previous_end = None;
        for (item, &stays) in outline.items.iter().zip(staying) {
            if stays {
                previous_end = Some(item.value.end);
            } else if let Some(end) = previous_end
                && self.text[end..item.start()].trim_matches(' ') == ","
            {
                self.splice(end..item.value.end, "");
                previous_end = Some(item.value.end);
            } else {
                self.remove_with_own_comma(item);
                previous_end = None;
            }
        }
    }

    fn remove_with_own_comma(&mut self, item: &OutlineItem) {
        let (start, end) = (item.start(), item.end());
        if let Some(comma) = item.comma
            && !self.text[item.value.end..comma].trim().is_empty()
        {
            self.splice(start..item.value.end, "");
            return self.splice(comma..end, "");
        }
        let rest = self.rest_of_line(end);
        if self.starts_line(start) && rest.trim().is_empty() {
            self.splice(self.line_start(start)..end + rest.len() + 1, "");
        } else {
            self.splice(start..end + indentation(rest).len(), "");
        }
    }

    /// Adds items after one that stays, or else at the start.
    fn add(&mut self, outline: &Outline, after: Option<usize>, added: &[Addition], has_more: bool) {
        if added.is_empty() {
            return;
        }
        let Some(index) = after else {
            return self.add_at_start(outline, added, has_more);
        };
        let item = &outline.items[index];
        let indent = self.indent_at(item.start());
        let end = item.value.end;
        if self.starts_line(item.start()) && self.ends_line(item.end()) {
            if item.comma.is_none() {
                self.splice(end..end, ",");
            }
            self.add_lines(item.end(), added, indent);
        } else {
            let text = self.written(added, indent).join(", ");
            self.splice(end..end, format!(", {text}"));
        }
    }

    fn add_at_start(&mut self, outline: &Outline, added: &[Addition], has_more: bool) {
        let inside = outline.open + 1;
        let outer = self.indent_at(outline.open);
        if self.ends_line(inside) {
            let indent = match outline.items.first() {
                Some(first) => self.indent_at(first.start()).to_owned(),
                None => format!("{outer}{}", self.writer.step),
            };
            return self.add_lines(inside, added, &indent);
        }
        let comma = if has_more { ", " } else { "" };
        let text = self.written(added, outer).join(", ") + comma;
        let at = outline.items.first().map_or(inside, OutlineItem::start);
        self.splice(at..at, text);
    }

    /// Adds a line for each item, below the line of an offset.
    fn add_lines(&mut self, offset: usize, added: &[Addition], indent: &str) {
        let end = offset + self.rest_of_line(offset).len();
        for item in self.written(added, indent) {
            self.splice(end..end, format!("\n{indent}{item},"));
        }
    }

    fn written(&self, added: &[Addition], indent: &str) -> Vec<String> {
        let write = |item: &Addition| item.label.clone() + &self.writer.value(item.value, indent);
        added.iter().map(write).collect()
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    fn indent_at(&self, offset: usize) -> &'a str {
        indentation(&self.text[self.line_start(offset)..])
    }

    fn rest_of_line(&self, offset: usize) -> &'a str {
        self.text[offset..].lines().next().unwrap_or_default()
    }

    fn starts_line(&self, offset: usize) -> bool {
        self.text[self.line_start(offset)..offset].trim().is_empty()
    }

    fn ends_line(&self, offset: usize) -> bool {
        let rest = self.rest_of_line(offset).trim();
        rest.is_empty() || rest.starts_with("//")
    }
}

/// Writes a value in the special form that the old one had, if it had one and that suits.
fn in_same_form(written: &str, new: &Node) -> Option<String> {
    match &new.value {
        NodeValue::Text(text) if written.starts_with('\'') => {
            text.parse().ok().map(character_literal)
        }
        NodeValue::Text(text) if written.ends_with(['"', '#']) => as_same_string(written, text),
        NodeValue::Number(number) if written.starts_with("0x") => {
            let whole = *number as u32;
            (f64::from(whole) == *number).then(|| format!("{whole:#x}"))
        }
        NodeValue::Table(_) if written.contains("..") && !written.ends_with([')', '}', ']']) => {
            as_range(new)
        }
        _ => None,
    }
}

/// A raw string stays raw, and one that runs over several lines goes on doing so.
fn as_same_string(written: &str, text: &str) -> Option<String> {
    let (prefix, _) = written.split_once('"')?;
    if let Some(hashes) = prefix.strip_prefix('r') {
        let close = format!("\"{hashes}");
        let can_be_raw = !text.contains(&close) && !text.contains('\r');
        return can_be_raw.then(|| format!("{prefix}\"{text}{close}"));
    }
    let escaped = |line: &str| {
        let quoted = format!("{line:?}");
        quoted[1..quoted.len() - 1].to_owned()
    };
    let lines: Vec<String> = text.split('\n').map(escaped).collect();
    written
        .contains('\n')
        .then(|| format!("\"{}\"", lines.join("\n")))
}

fn as_range(node: &Node) -> Option<String> {
    let is_inclusive = node.field("inclusive")?.bool().ok()?;
    let end = |name| {
        Some(
            node.field(name)?
                .number(f64::MIN..=f64::MAX)
                .ok()?
                .to_string(),
        )
    };
    let (from, to) = (end("from")?, end("to")?);
    let dots = if is_inclusive { "..=" } else { ".." };
    (node.entries().count() == 3).then(|| format!("{from}{dots}{to}"))
}
