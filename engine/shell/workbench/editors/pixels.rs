//! Drawing rows of text as pixels, so that a picture shows before it has been kept.

use super::easel::GridView;
use crate::{content::Color, dev::editing::TextGrid, shell::workbench::toolkit::theme::to_egui};
use egui::{Color32, Mesh, Painter, Rect, vec2};
use indexmap::IndexMap;

/// The two shades that show where a picture is clear.
const CHEQUER: [Color32; 2] = [Color32::from_gray(0x3c), Color32::from_gray(0x48)];

/// The colours of a sprite, by their characters.
pub type SpritePalette = IndexMap<char, Color>;

/// Draws the part of a picture that a painter shows, over a chequer if that is wanted.
pub fn draw_pixels(
    painter: &Painter,
    grid: &TextGrid,
    view: GridView,
    palette: &SpritePalette,
    has_chequer: bool,
) {
    // Separate rectangles would each get a soft edge, which shows as seams.
    let mut mesh = Mesh::default();
    for ((x, y), letter) in view.visible(painter, grid) {
        let color = to_egui(palette.get(&letter).copied().unwrap_or(Color::CLEAR));
        let area = view.area_of((x, y));
        if has_chequer && !color.is_opaque() {
            mesh.add_colored_rect(area, CHEQUER[(x + y) as usize % CHEQUER.len()]);
        }
        if color != Color32::TRANSPARENT {
            mesh.add_colored_rect(area, color);
        }
    }
    painter.add(mesh);
}

/// Draws a whole picture in the middle of an area, as large as it fits.
pub fn draw_fitted(painter: &Painter, grid: &TextGrid, area: Rect, palette: &SpritePalette) {
    let (width, height) = grid.size();
    let size = vec2(width as f32, height as f32);
    let pixels = (area.size() / size).min_elem() * painter.pixels_per_point();
    let whole_pixels = if pixels < 1.0 { pixels } else { pixels.floor() };
    let side = whole_pixels / painter.pixels_per_point();
    let origin = area.center() - size * side / 2.0;
    draw_pixels(painter, grid, GridView { origin, side }, palette, false);
}

/// Draws one colour of a palette.
pub fn draw_color(painter: &Painter, color: Color, area: Rect) {
    let view = GridView {
        origin: area.min,
        side: area.width() / 2.0,
    };
    let palette = SpritePalette::from([('x', color)]);
    draw_pixels(painter, &TextGrid::new(["xx"; 2]), view, &palette, true);
}
