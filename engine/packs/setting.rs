//! What players may choose about a mod.

use crate::Fault;
use crate::content::{Node, NodeValue};

/// The bounds of a number that has no `min` or `max`. Whole numbers are exact up to here.
const FARTHEST: f64 = 1e15;

/// Stepping rounds to six decimals, so that steps such as 0.1 gather no error.
const STEPS_IN_ONE: f64 = 1e6;

/// One entry of the `settings` in `mod.ron`.
pub struct Setting {
    /// Its key in scripts and on the command line.
    pub name: String,
    /// What the launcher calls it.
    pub title: String,
    /// Its value until a player chooses another, which must be of the same type.
    pub default: Node,
    /// If there are any, the only values that it can have.
    choices: Vec<Node>,
    min: f64,
    max: f64,
    step: f64,
}

impl Setting {
    pub(super) fn read(name: String, node: &Node) -> Result<Self, Fault> {
        node.only(&["title", "default", "min", "max", "step", "choices"])?;
        let number = |field, least: f64| node.read(field, |value| value.number(least..=FARTHEST));
        let min = number("min", -FARTHEST)?.unwrap_or(-FARTHEST);
        let title = node.read("title", Node::string)?;
        let setting = Self {
            title: title.unwrap_or_else(|| name.clone()),
            name,
            default: node.required("default")?.clone(),
            choices: node
                .read("choices", Node::list)?
                .unwrap_or_default()
                .to_vec(),
            min,
            max: number("max", min)?.unwrap_or(FARTHEST),
            step: number("step", 1.0 / STEPS_IN_ONE)?.unwrap_or(1.0),
        };
        setting.check(&setting.default)?;
        Ok(setting)
    }

    /// Fails unless a value is one of the choices, or else of the default's type and in range.
    pub fn check(&self, value: &Node) -> Result<(), Fault> {
        if !self.choices.is_empty() {
            return self.check_choice(value);
        }
        match self.default.value {
            NodeValue::Bool(_) => {
                value.bool()?;
            }
            NodeValue::Number(_) => {
                value.number(self.min..=self.max)?;
            }
            _ => {
                value.text()?;
            }
        }
        Ok(())
    }

    fn check_choice(&self, value: &Node) -> Result<(), Fault> {
        // A name is the same choice with and without quotes.
        let is_chosen = |choice: &Node| match (&choice.value, &value.value) {
            (NodeValue::Word(word), NodeValue::Text(text))
            | (NodeValue::Text(text), NodeValue::Word(word)) => word == text,
            _ => choice == value,
        };
        if self.choices.iter().any(is_chosen) {
            return Ok(());
        }
        let choices = Node::from(NodeValue::List(self.choices.clone()));
        Err(value.expected(format!("one of {choices}")))
    }

    /// Returns the value that is `change` steps from this one in a menu.
    pub fn next(&self, value: &Node, change: i32) -> Node {
        if !self.choices.is_empty() {
            let current = self.choices.iter().position(|choice| choice == value);
            let next = current.unwrap_or(0) as i32 + change;
            return self.choices[next.rem_euclid(self.choices.len() as i32) as usize].clone();
        }
        match value.value {
            NodeValue::Bool(flag) => NodeValue::Bool(!flag).into(),
            NodeValue::Number(number) => {
                let stepped = number + self.step * f64::from(change);
                let rounded = (stepped * STEPS_IN_ONE).round() / STEPS_IN_ONE;
                NodeValue::Number(rounded.clamp(self.min, self.max)).into()
            }
            _ => value.clone(),
        }
    }
}
