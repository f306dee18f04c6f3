//! The workbench's fonts and colours, which follow those of the window's own screens.

use crate::{content::Color, shell::gfx::theme as screens};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Spacing, Stroke,
    TextStyle, Theme, Visuals, style::ScrollStyle, vec2,
};
use std::sync::Arc;

/// The ground of text fields and of rows of tabs.
pub const NIGHT: Color32 = opaque(screens::NIGHT);
/// The ground of a panel.
pub const PANEL: Color32 = opaque(screens::PANEL);
/// Buttons and borders.
pub const RAISED: Color32 = opaque(screens::RAISED);
/// Ordinary text.
pub const INK: Color32 = opaque(screens::INK);
/// Text that matters less.
pub const FAINT: Color32 = opaque(screens::FAINT);
/// Headings, warnings, and whatever is chosen.
pub const ACCENT: Color32 = opaque(screens::ACCENT);
/// Numbers and links.
pub const COOL: Color32 = opaque(screens::COOL);
/// Errors.
pub const ALARM: Color32 = opaque(screens::ALARM);
/// Strings.
pub const LEAF: Color32 = Color32::from_rgb(0x9e, 0xe0, 0x8f);
/// `true`, `false` and `nil`.
pub const VIOLET: Color32 = Color32::from_rgb(0xc9, 0xa7, 0xff);

const STRIPE: Color32 = Color32::from_rgb(0x1e, 0x21, 0x34);
const HOVERED: Color32 = Color32::from_rgb(0x3a, 0x40, 0x63);
const SELECTED: Color32 = Color32::from_rgb(0x44, 0x4b, 0x7c);

const fn opaque(Color([red, green, blue, _]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Returns one of the engine's colours as egui's.
pub fn to_egui(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// Each family falls back on the other, since they have different symbols.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let files = [
        ("sans", dejavu::sans::regular()),
        ("mono", dejavu::sans_mono::regular()),
    ];
    for (name, bytes) in files {
        let data = Arc::new(FontData::from_static(bytes));
        fonts.font_data.insert(name.into(), data);
    }
    fonts.families.extend([
        (FontFamily::Proportional, vec!["sans".into(), "mono".into()]),
        (FontFamily::Monospace, vec!["mono".into(), "sans".into()]),
    ]);
    fonts
}

fn set_colors(visuals: &mut Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = STRIPE;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.extreme_bg_color = NIGHT;
    visuals.faint_bg_color = STRIPE;
    visuals.code.bg_color = NIGHT;
    visuals.weak_text_color = Some(FAINT);
    visuals.hyperlink_color = COOL;
    visuals.warn_fg_color = ACCENT;
    visuals.error_fg_color = ALARM;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.text_cursor.stroke = Stroke::new(2.0, ACCENT);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
    widgets.hovered.bg_stroke = Stroke::new(1.0, FAINT);
    widgets.active.bg_stroke = Stroke::new(1.0, ACCENT);
    for (widget, fill, ink) in [
        (&mut widgets.noninteractive, PANEL, INK),
        (&mut widgets.inactive, RAISED, INK),
        (&mut widgets.hovered, HOVERED, Color32::WHITE),
        (&mut widgets.active, SELECTED, Color32::WHITE),
        (&mut widgets.open, HOVERED, INK),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = ink;
        widget.corner_radius = CornerRadius::same(4);
    }
}

fn set_spacing(spacing: &mut Spacing) {
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(7.0, 3.0);
    spacing.interact_size.y = 21.0;
    spacing.indent = 14.0;
    spacing.scroll = ScrollStyle {
        foreground_color: true,
        dormant_handle_opacity: 0.35,
        ..ScrollStyle::thin()
    };
}

/// Gives egui the fonts and the style.
pub(super) fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    // The scale follows the window.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Body, FontId::proportional(13.0)),
            (TextStyle::Button, FontId::proportional(13.0)),
            (TextStyle::Heading, FontId::proportional(16.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]);
        set_colors(&mut style.visuals);
        set_spacing(&mut style.spacing);
    });
}
