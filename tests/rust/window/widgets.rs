//! Finding the workbench's widgets by their names, and working them.

use super::desk::Desk;
use serde::Deserialize;

/// A widget, as the window last listed it. One that is scrolled out of sight may be listed too.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Widget {
    pub name: String,
    /// What a field holds.
    pub value: String,
    /// Its left, top, width and height.
    pub area: [i32; 4],
}

impl Widget {
    /// Returns the pixel at shares of its width and height.
    pub fn at(&self, across: f32, down: f32) -> (i32, i32) {
        let [left, top, width, height] = self.area;
        let share = |length: i32, share: f32| (length as f32 * share) as i32;
        (left + share(width, across), top + share(height, down))
    }
}

impl Desk {
    /// Returns the widgets from the top down, or `None` while their list is being written.
    pub fn widgets(&self) -> Option<Vec<Widget>> {
        serde_json::from_slice(&std::fs::read(self.widget_list()).ok()?).ok()
    }

    /// Waits for a widget of some sort to show and to stand still, and returns the topmost.
    #[track_caller]
    pub fn widget_where(&self, what: &str, is_wanted: impl Fn(&Widget) -> bool) -> Widget {
        let mut last: Option<Widget> = None;
        self.wait_until(&format!("the widget {what}"), || {
            let found = self.widgets().into_iter().flatten().find(&is_wanted);
            let is_still =
                matches!((&found, &last), (Some(now), Some(old)) if now.area == old.area);
            last = found;
            is_still
        });
        last.unwrap()
    }

    /// Waits for a widget with a name, and returns the topmost.
    #[track_caller]
    pub fn widget(&self, name: &str) -> Widget {
        self.widget_where(name, |widget| widget.name == name)
    }

    /// Waits for a widget that has some words in its name.
    #[track_caller]
    pub fn see_words(&self, words: &str) -> Widget {
        self.widget_where(words, |widget| widget.name.contains(words))
    }

    /// Waits until no widget has a name.
    #[track_caller]
    pub fn see_no_widget(&self, name: &str) {
        self.wait_until(&format!("the end of {name}"), || {
            self.widgets()
                .is_some_and(|widgets| widgets.iter().all(|widget| widget.name != name))
        });
    }

    /// Clicks the middle of a widget.
    #[track_caller]
    pub fn click(&self, name: &str) {
        self.click_at(self.widget(name).at(0.5, 0.5));
    }

    pub fn click_at(&self, (x, y): (i32, i32)) {
        self.xdotool(&format!("mousemove {x} {y} click 1"));
    }

    /// Presses at one pixel, and lets go at another.
    pub fn drag(&self, from: (i32, i32), to: (i32, i32)) {
        self.xdotool(&format!("mousemove {} {} mousedown 1", from.0, from.1));
        // The window ends a frame at each press, so one of this idle key keeps the steps apart.
        self.xdotool(&format!("mousemove {} {} key Pause mouseup 1", to.0, to.1));
    }

    /// Replaces the text of a field, and presses Enter.
    #[track_caller]
    pub fn fill_in(&self, name: &str, text: &str) {
        self.click(name);
        self.xdotool("key Pause ctrl+a");
        self.type_text(text);
        self.xdotool("key Return");
    }
}
