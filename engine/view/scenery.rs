//! Drawing the part of a board's map that is in view.

use super::{
    camera::Camera,
    frame::{Figure, Frame, Shape},
    glides::Pose,
    stamp::Stamp,
};
use crate::{
    content::{Color, Content, LayerStyle, Look, MapLayer, Piece, Rect, TileGrid, TileMap},
    limits,
    sim::{Entity, World},
};
use std::ops::RangeInclusive;

/// A map's background is behind every layer that a map or a kind can name.
const BACKGROUND_LAYER: f32 = -2e6;

/// So many pixels around the view are drawn too, since the screen may shake.
const SPARE_PIXELS: f32 = 32.0;

/// Where a layer is on the screen.
#[derive(Clone, Copy)]
struct Projection {
    /// The screen position of its top left corner.
    origin: (f32, f32),
    /// The screen pixels in one of the map's, across and down.
    scale: (f32, f32),
}

impl Projection {
    fn to_screen(self, area: Rect) -> Rect {
        let (across, down) = self.scale;
        Rect::new(
            self.origin.0 + area.x * across,
            self.origin.1 + area.y * down,
            area.width * across,
            area.height * down,
        )
    }

    fn to_map(self, area: Rect) -> Rect {
        let (across, down) = self.scale;
        Rect::new(
            (area.x - self.origin.0) / across,
            (area.y - self.origin.1) / down,
            area.width / across,
            area.height / down,
        )
    }
}

/// The map of a board, as one frame sees it.
pub(super) struct Scenery<'a> {
    content: &'a Content,
    map: &'a TileMap,
    camera: Camera,
    /// The time of the match, for animated tiles.
    milliseconds: u64,
}

impl<'a> Scenery<'a> {
    /// Returns `None` unless the board is shown, and was started from a map that is still there.
    pub fn of(content: &'a Content, world: &World, frame: &Frame) -> Option<Self> {
        let map = content.tree.maps.get(world.scenery()?)?;
        let milliseconds = frame.time * 1000.0 / f64::from(content.game.ticks_per_second);
        (!frame.camera.hides_entities).then_some(Self {
            content,
            map,
            camera: frame.camera,
            milliseconds: milliseconds as u64,
        })
    }

    /// Adds the background, and the tiles in view that spawn no entity.
    pub fn add_shapes(&self, shapes: &mut Vec<Shape>) {
        if let Some(color) = self.map.background {
            let (x, y) = self.camera.origin;
            let side = |cells: i32| cells as f32 * self.camera.cell_pixels;
            let area = Rect::new(x, y, side(self.map.size.0), side(self.map.size.1));
            shapes.push(Shape {
                layer: BACKGROUND_LAYER,
                color,
                figure: Figure::Rect(area, None),
            });
        }
        let reach = self.reach();
        for layer in self
            .map
            .layers
            .iter()
            .filter(|layer| layer.style.is_visible)
        {
            let projection = self.projection(&layer.style);
            let in_view = projection.to_map(self.camera.view.shrunk(-SPARE_PIXELS));
            let grid = layer.grid.iter();
            let of_grid = grid.flat_map(|grid| self.grid_pieces(grid, in_view, reach));
            let loose = layer.pieces.iter().filter(|piece| piece.kind.is_none());
            let of_list = loose.flat_map(|&piece| repetitions(piece, layer.repeat, in_view));
            for piece in of_grid.chain(of_list) {
                if shapes.len() >= limits::SHAPES_IN_A_FRAME {
                    return;
                }
                if overlaps(&piece, in_view) {
                    shapes.extend(self.shape(layer, projection, &piece));
                }
            }
        }
    }

    /// Draws an entity as the tile that spawns its kind, and returns true, unless it has a sprite
    /// or a colour, or no tile of the map spawns its kind.
    pub fn add_entity(
        &self,
        entity: &Entity,
        look: &Look,
        pose: &Pose,
        shapes: &mut Vec<Shape>,
    ) -> bool {
        if look.sprite.is_some() || look.color != Look::default().color {
            return false;
        }
        let Some(stand_in) = self.map.stand_in(entity.kind, entity.cell()) else {
            return false;
        };
        let (layer, piece) = (&self.map.layers[stand_in.layer], stand_in.piece);
        let side = self.camera.cell_pixels;
        let zoom = side / self.content.game.cell_pixels;
        let mut projection = self.projection(&layer.style);
        projection.origin.0 += (pose.corner.0 - piece.cell.0 as f32) * side + look.shift.0 * zoom;
        projection.origin.1 += (pose.corner.1 - piece.cell.1 as f32) * side + look.shift.1 * zoom;
        if layer.style.is_visible
            && let Some(mut shape) = self.shape(layer, projection, &piece)
            && let Figure::Stamp(stamp) = &mut shape.figure
        {
            let middle = stamp.area.middle();
            let stretch = (look.stretch.0 * look.scale, look.stretch.1 * look.scale);
            *stamp = stamp
                .stretched(middle, stretch)
                .turned(middle, look.degrees);
            shape.color = shape.color.times(look.tint);
            // A wall stays beneath the layers that the editor shows on top of it.
            let is_in_place = piece.object.is_none() && piece.cell == entity.cell();
            if look.layer != 0.0 || !is_in_place {
                shape.layer = look.layer;
            }
            shapes.push(shape);
        }
        true
    }

    fn projection(&self, style: &LayerStyle) -> Projection {
        let camera = self.camera;
        let (width, height) = self.map.cell_pixels;
        let across = camera.cell_pixels / width as f32;
        let down = camera.cell_pixels / height as f32;
        let (x, y) = camera.view.middle();
        let lag_x =
            ((x - camera.origin.0) / across - style.parallax_origin.0) * (1.0 - style.parallax.0);
        let lag_y =
            ((y - camera.origin.1) / down - style.parallax_origin.1) * (1.0 - style.parallax.1);
        Projection {
            origin: (
                camera.origin.0 + (style.offset.0 + lag_x) * across,
                camera.origin.1 + (style.offset.1 + lag_y) * down,
            ),
            scale: (across * style.scale, down * style.scale),
        }
    }

    /// Returns the area that any tile can cover, from its cell's top left corner.
    fn reach(&self) -> Rect {
        let (mut left, mut top, mut right, mut bottom) = (0.0_f32, 0.0_f32, 0.0_f32, 0.0_f32);
        for area in self.map.tiles.iter().map(|tile| tile.area) {
            left = left.min(area.x);
            top = top.min(area.y);
            right = right.max(area.x + area.width);
            bottom = bottom.max(area.y + area.height);
        }
        Rect::new(left, top, right - left, bottom - top)
    }

    /// Returns a grid's tiles that may reach into an area, in the order in which they are drawn.
    fn grid_pieces(&self, grid: &TileGrid, area: Rect, reach: Rect) -> impl Iterator<Item = Piece> {
        let (width, height) = (grid.cell_pixels.0 as f32, grid.cell_pixels.1 as f32);
        let (columns, rows) = steps_into(reach, (width, height), area);
        let columns = in_order(columns, grid.size.0, grid.is_leftward);
        let rows = in_order(rows, grid.size.1, grid.is_upward);
        let cells = rows.flat_map(move |y| columns.clone().map(move |x| (x, y)));
        cells.filter_map(move |(x, y)| {
            let index = grid.tile((x, y))?;
            let tile = &self.map.tiles[index];
            tile.kind.is_none().then(|| Piece {
                tile: index,
                area: moved(tile.area, x as f32 * width, y as f32 * height),
                ..Piece::default()
            })
        })
    }

    fn shape(&self, layer: &MapLayer, projection: Projection, piece: &Piece) -> Option<Shape> {
        let picture = self.map.tiles[piece.tile].picture(self.milliseconds)?;
        let color = layer.style.color.faded(1.0 - piece.transparency);
        let stamp = Stamp {
            radians: piece.radians,
            ..Stamp::plain(picture, projection.to_screen(piece.area))
        };
        let Color([.., alpha]) = color;
        (alpha > 0).then_some(Shape {
            layer: layer.depth,
            color,
            figure: Figure::Stamp(stamp),
        })
    }
}

fn moved(area: Rect, across: f32, down: f32) -> Rect {
    Rect::new(area.x + across, area.y + down, area.width, area.height)
}

/// Returns whether a piece can show in an area, however it is turned.
fn overlaps(piece: &Piece, area: Rect) -> bool {
    let mut bounds = piece.area;
    if piece.radians != 0.0 {
        let longest = bounds.width.abs() + bounds.height.abs();
        bounds = Rect::around(bounds.middle(), longest, longest);
    }
    let shared = bounds.within(area);
    shared.width > 0.0 && shared.height > 0.0
}

/// Returns how many steps across, and how many down, can bring a rectangle into an area. Along an
/// axis with a step of 0 it stays where it is.
fn steps_into(
    moving: Rect,
    step: (f32, f32),
    area: Rect,
) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
    let steps = |gap: f32, moving_length: f32, area_length: f32, step: f32| {
        if step == 0.0 {
            return 0..=0;
        }
        ((gap - moving_length) / step).ceil() as i32..=((gap + area_length) / step).floor() as i32
    };
    (
        steps(area.x - moving.x, moving.width, area.width, step.0),
        steps(area.y - moving.y, moving.height, area.height, step.1),
    )
}

/// Returns those of some columns or rows that a grid has, backwards if it is drawn so.
fn in_order(
    wanted: RangeInclusive<i32>,
    count: i32,
    is_backward: bool,
) -> impl Iterator<Item = i32> + Clone {
    let (first, last) = (0.max(*wanted.start()), (count - 1).min(*wanted.end()));
    (first..=last).map(move |at| if is_backward { first + last - at } else { at })
}

/// Returns the copies of a piece that may show in an area.
fn repetitions(piece: Piece, repeat: (f32, f32), area: Rect) -> impl Iterator<Item = Piece> {
    let (columns, rows) = steps_into(piece.area, repeat, area);
    let copies = rows.flat_map(move |y| columns.clone().map(move |x| (x, y)));
    copies
        .take(limits::SHAPES_IN_A_FRAME)
        .map(move |(x, y)| Piece {
            area: moved(piece.area, x as f32 * repeat.0, y as f32 * repeat.1),
            ..piece
        })
}
