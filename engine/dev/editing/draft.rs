//! An entry of content while it is being edited.

use super::edit::ContentEdit;
use super::values::{is_same, put, value_at};
use crate::content::{Key, Node};
use std::collections::VecDeque;
use std::mem;

/// How many steps can be undone.
const MOST_STEPS: usize = 200;

/// A level, a sprite, a sound or any other value, with the steps that can be undone.
pub struct Draft {
    path: Vec<Key>,
    /// What the content had when the draft last agreed with it.
    kept: Node,
    value: Node,
    /// The value before the step that is under way, if one is.
    before_step: Option<Node>,
    past: VecDeque<Node>,
    future: Vec<Node>,
}

impl Draft {
    /// Begins with the value that some content has at a path.
    pub fn open(content: &Node, path: &[Key]) -> Self {
        let value = value_at(content, path);
        Self {
            path: path.to_vec(),
            kept: value.clone(),
            value,
            before_step: None,
            past: VecDeque::new(),
            future: Vec::new(),
        }
    }

    /// Returns where it is in the content.
    pub fn path(&self) -> &[Key] {
        &self.path
    }

    /// Returns it as it is now.
    pub fn value(&self) -> &Node {
        &self.value
    }

    /// Sets a part of it, by a path from itself. All changes until [`Draft::end_step`] are undone
    /// together. A path that leads through a plain value changes nothing.
    pub fn set(&mut self, within: &[Key], new: Node) {
        let mut changed = self.value.clone();
        if put(&mut changed, within, new) {
            let old = mem::replace(&mut self.value, changed);
            self.before_step.get_or_insert(old);
        }
    }

    /// Ends the step that is under way, and returns whether it changed anything.
    pub fn end_step(&mut self) -> bool {
        let Some(before) = self.before_step.take() else {
            return false;
        };
        if is_same(&before, &self.value) {
            return false;
        }
        if self.past.len() == MOST_STEPS {
            self.past.pop_front();
        }
        self.past.push_back(before);
        self.future.clear();
        true
    }

    /// Returns whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Returns whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) {
        self.end_step();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(mem::replace(&mut self.value, earlier));
        }
    }

    /// Makes the last step that was taken back again, if there is one.
    pub fn redo(&mut self) {
        self.end_step();
        if let Some(later) = self.future.pop() {
            self.past.push_back(mem::replace(&mut self.value, later));
        }
    }

    /// Returns whether the files lack some of its changes.
    pub fn is_unkept(&self) -> bool {
        !is_same(&self.kept, &self.value)
    }

    /// Returns the edit that would bring the files up to date.
    pub fn edit(&self) -> ContentEdit {
        ContentEdit {
            path: self.path.clone(),
            old: self.kept.clone(),
            new: self.value.clone(),
        }
    }

    /// Notes that the files have its value now.
    pub fn mark_kept(&mut self) {
        self.kept = self.value.clone();
    }

    /// Returns whether the content no longer has the value that the draft's changes build on.
    pub fn is_behind(&self, content: &Node) -> bool {
        !is_same(&value_at(content, &self.path), &self.kept)
    }

    /// Takes over what has changed in reloaded content, unless that would lose a change of its own.
    pub fn follow(&mut self, content: &Node) {
        if !self.is_unkept() && self.is_behind(content) {
            self.revert(content);
        }
    }

    /// Takes the content's value, as a step that can be undone.
    pub fn revert(&mut self, content: &Node) {
        self.end_step();
        self.insist(content);
        self.set(&[], self.kept.clone());
        self.end_step();
    }

    /// Lets its next edit take the place of whatever the content has now.
    pub fn insist(&mut self, content: &Node) {
        self.kept = value_at(content, &self.path);
    }
}
