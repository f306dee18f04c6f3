//! Reading Tiled's files, and drawing their tiles where Tiled does.

use super::project::{LOAD, TILESET, TMX, ask, entities, fault_of, layer, pictures, play, tmx};
use crate::support::{assert_says, run};
use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::io::Write;

const TSX: &str = "content/t/sets/s.tsx";

fn drawn(attributes: &str, layers: &str) -> Vec<String> {
    pictures(&mut play(LOAD, &[(TMX, &tmx(attributes, layers))]))
}

fn drawn_with(tileset: &str, layers: &str) -> Vec<String> {
    pictures(&mut play(LOAD, &[(TMX, &tmx("", layers)), (TSX, tileset)]))
}

fn packed_layer(compression: &str, bytes: &[u8]) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    let data = format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#);
    format!(r#"<layer width="3" height="2">{data}</layer>"#)
}

#[test]
fn every_encoding_of_a_layer_gives_the_same_tiles() {
    let bytes: Vec<u8> = [1_u32, 0, 0, 0, 0, 16].map(u32::to_le_bytes).concat();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    zlib.write_all(&bytes).unwrap();
    gzip.write_all(&bytes).unwrap();
    let elements = format!(r#"<tile gid="1"/>{}<tile gid="16"/>"#, "<tile/>".repeat(4));
    for layers in [
        layer("\n1,0,0,\n0,0,16\n"),
        packed_layer("", &bytes),
        packed_layer("zlib", &zlib.finish().unwrap()),
        packed_layer("gzip", &gzip.finish().unwrap()),
        packed_layer(
            "zstd",
            &compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        ),
        format!(r#"<layer width="3" height="2"><data>{elements}</data></layer>"#),
    ] {
        assert_eq!(
            drawn("", &layers),
            ["0,0 at 0,0", "48,48 at 32,16"],
            "{layers}"
        );
    }
}

#[test]
fn a_map_in_json_uses_tilesets_and_templates_in_either_syntax() {
    let map = r#"{"type": "map", "orientation": "orthogonal", "width": 2, "height": 1,
        "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "..\/sets\/s.tsx"},
            {"firstgid": 17, "source": "j.tsj"}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [2, 18]},
            {"type": "objectgroup",
                "objects": [{"id": 1, "template": "o.tj", "x": 16, "y": 0}]}]}"#;
    let tileset = r#"{"tilewidth": 16, "tileheight": 16, "image": "../art/sheet.png"}"#;
    let template = r#"{"type": "template", "object": {"type": "hero", "point": true,
        "properties": [{"name": "power", "type": "int", "value": 9}]}}"#;
    let files = [
        ("content/t/maps/a.tmj", map),
        ("content/t/maps/j.tsj", tileset),
        ("content/t/maps/o.tj", template),
    ];
    let mut session = play(LOAD, &files);
    assert_eq!(entities(&mut session), "wall 0,0; hero 1,0");
    assert_eq!(ask(&mut session, "world.first('hero').power"), "9");
    assert_eq!(pictures(&mut session), ["16,0 at 16,0", "16,0 at 0,0"]);
}

#[test]
fn a_tile_is_flipped_along_its_diagonal_first() {
    let [across, down, diagonal] = [1_u32 << 31, 1 << 30, 1 << 29];
    let flips = [
        across,
        down,
        across | down,
        diagonal | across,
        diagonal | down,
        diagonal,
    ];
    let numbers = flips.map(|flip| (flip | 1).to_string()).join(",");
    let corners = ["15,0", "0,15", "15,15", "0,15", "15,0", "0,0"];
    let drawn = drawn("", &layer(&numbers));
    let seen: Vec<_> = drawn
        .iter()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(seen, corners);
}

#[test]
fn margins_spacing_offsets_and_large_tiles_are_kept() {
    let tileset = r#"<tileset tilewidth="20" tileheight="24" margin="2" spacing="1">
        <tileoffset x="-2" y="3"/><image source="../art/sheet.png"/></tileset>"#;
    let drawn = drawn_with(tileset, &layer("0,0,0,0,5,0"));
    assert_eq!(drawn, ["23,27 at 14,11 20x24"]);
}

#[test]
fn a_collection_has_a_picture_or_a_part_of_one_for_each_tile() {
    let tileset = r#"<tileset tilewidth="64" tileheight="64" columns="0">
        <tile id="0"><image source="../art/sheet.png"/></tile>
        <tile id="7" x="8" y="4" width="10" height="12"><image source="../art/sheet.png"/></tile>
        <tile id="9"><image source="unused.bmp"/></tile></tileset>"#;
    let drawn = drawn_with(tileset, &layer("1,8,0,0,0,0"));
    assert_eq!(drawn, ["0,0 at 0,-48 64x64", "8,4 at 16,4 10x12"]);
}

#[test]
fn a_sheet_or_a_backdrop_may_be_larger_than_a_sprite() {
    let tileset = r#"<tileset tilewidth="16" tileheight="16"><image source="../art/long.png"/>
        </tileset>"#;
    assert_eq!(
        drawn_with(tileset, &layer("300,0,0,0,0,0")),
        ["176,0 at 0,0"]
    );
    let image = r#"<imagelayer offsetx="-4000"><image source="../art/long.png"/></imagelayer>"#;
    let pieces = ["184,0 at -1000,0 1000x16", "160,0 at 0,0 1000x16"];
    assert_eq!(drawn("", image), pieces);
}

#[test]
fn an_image_layer_repeats_across_the_view() {
    let image = r#"<imagelayer offsetx="660" repeatx="1"><image source="../art/sheet.png"/>
        </imagelayer>"#;
    assert_eq!(
        drawn("", image),
        ["0,0 at -44,0 64x64", "0,0 at 20,0 64x64"]
    );
}

#[test]
fn an_animated_tile_follows_its_frame_times() {
    let mut session = play(LOAD, &[(TMX, &tmx("", &layer("5,0,0,0,0,0")))]);
    let mut seen = Vec::new();
    for _ in 0..3 {
        run(&mut session, 3).unwrap();
        seen.extend(pictures(&mut session));
    }
    assert_eq!(seen, ["16,16 at 0,0", "32,16 at 0,0", "16,16 at 0,0"]);
}

#[test]
fn a_group_gives_its_layers_its_offset_its_tint_and_its_visibility() {
    let tiles = layer("1,0,0,0,0,0");
    let layers = format!(
        r##"<group offsetx="2" opacity="0.5"><group offsety="3" tintcolor="#ff0000">{tiles}</group>
        </group><group visible="0">{tiles}</group>"##
    );
    let mut session = play(LOAD, &[(TMX, &tmx("", &layers))]);
    assert_eq!(pictures(&mut session), ["0,0 at 2,3"]);
    assert_eq!(
        session.draw(0.0).unwrap().shapes[0].color.0,
        [255, 0, 0, 127]
    );
}

#[test]
fn tiles_are_drawn_in_the_render_order() {
    let drawn = drawn(r#"renderorder="left-up""#, &layer("1,0,1,1,0,0"));
    assert_eq!(drawn, ["0,0 at 0,16", "0,0 at 32,0", "0,0 at 0,0"]);
}

#[test]
fn tile_objects_are_sized_turned_and_drawn_from_the_top_down() {
    let objects = r#"<objectgroup><object gid="6" x="0" y="32" width="32" height="8"/>
        <object gid="1" x="16" y="0" rotation="90"/><object gid="1" visible="0"/></objectgroup>"#;
    assert_eq!(drawn("", objects), ["0,0 at 16,0", "16,16 at 0,24 32x8"]);
}

#[test]
fn an_infinite_map_is_as_large_as_what_it_holds() {
    let layers = r#"<layer><data encoding="csv">
        <chunk x="-2" y="-2" width="2" height="2">0,0,0,2</chunk>
        <chunk x="2" y="0" width="2" height="2">1,0,0,0</chunk></data></layer>
        <objectgroup><object type="hero" x="0" y="16"/>
        <object gid="6" x="0" y="0"/></objectgroup>"#;
    let mut session = play(LOAD, &[(TMX, &tmx(r#"infinite="1""#, layers))]);
    let lua = "world.width(), world.height(), content.maps.a.origin_x, content.maps.a.origin_y";
    assert_eq!(ask(&mut session, lua), "4 3 -1 -1");
    assert_eq!(entities(&mut session), "wall 0,0; hero 1,2");
    let drawn = ["0,0 at 48,16", "16,0 at 0,0", "16,16 at 16,0"];
    assert_eq!(pictures(&mut session), drawn);
}

#[test]
fn an_object_has_its_own_properties_over_its_templates_over_its_tiles() {
    let template = r#"<template><tileset firstgid="7" source="sets/s.tsx"/>
        <object name="box" gid="9"><properties><property name="weight" type="int" value="6"/>
        <property name="lid" value="shut"/></properties></object></template>"#;
    let objects = r#"<objectgroup><object id="4" template="../box.tx" x="16" y="32">
        <properties><property name="lid" value="open"/></properties></object></objectgroup>"#;
    let mut session = play(
        LOAD,
        &[(TMX, &tmx("", objects)), ("content/t/box.tx", template)],
    );
    assert_eq!(entities(&mut session), "crate 1,1");
    let lua = "state.spawned[4].wood, state.spawned[4].weight, state.spawned[4].lid, \
               content.maps.a.objects[1].name";
    assert_eq!(ask(&mut session, lua), "oak 6 open box");
}

#[test]
fn each_type_of_property_is_a_plain_value() {
    let properties = r##"<properties><property name="a" value="007"/>
        <property name="b" type="float" value="0.5"/><property name="c" type="bool" value="true"/>
        <property name="d" type="color" value="#80ff0001"/><property name="e">x &amp;
y</property><property name="f" type="file" value="../art/sheet.png"/>
        <property name="g" type="object" value="0"/><property name="h" type="class"><properties>
        <property name="n" type="int" value="2"/></properties></property></properties>"##;
    let mut session = play(LOAD, &[(TMX, &tmx("", properties))]);
    let lua = "(function(p) return p.a, p.b + 1, p.c, p.d, p.e, p.f, p.g, p.h.n end)\
               (content.maps.a.properties)";
    let values = "007 1.5 true #ff000180 x &\ny art/sheet.png nil 2";
    assert_eq!(ask(&mut session, lua), values);
}

#[test]
fn what_is_not_drawn_is_refused_by_name() {
    for name in ["isometric", "staggered", "hexagonal"] {
        let map = tmx("", "").replace("orthogonal", name);
        assert_says(fault_of("", &[(TMX, &map)]), &[name, "a.tmx:1:6"]);
    }
    let blended = tmx("", r#"<imagelayer mode="multiply"/>"#);
    assert_says(
        fault_of("", &[(TMX, &blended)]),
        &["blend mode \"multiply\""],
    );
}

#[test]
fn a_damaged_map_is_refused_at_its_line() {
    let refused = |layers: &str, phrases: &[&str]| {
        assert_says(fault_of("", &[(TMX, &tmx("", layers))]), phrases);
    };
    refused(
        &layer("1,0,0,0,0"),
        &["a.tmx:3", "need 6 tiles; this has only 5"],
    );
    refused(&layer("\n1,0,0,\n0,x,0"), &["a.tmx:5", "found \"x\""]);
    refused(
        &layer("0,0,0,0,17,0"),
        &["tile 16 of the tileset \"s\"", "cell 1, 1"],
    );
    refused(&packed_layer("zlib", b"nonsense"), &["a.tmx:3", "damaged"]);
    refused(&packed_layer("lzma", b""), &["no compression \"lzma\""]);
    refused("<layer>", &["a.tmx:3", "not XML"]);
    refused(
        r#"<objectgroup><object x="1,5"/></objectgroup>"#,
        &["a.tmx:3:22", "a number"],
    );
    refused(
        &("<group>".repeat(99) + &"</group>".repeat(99)),
        &["64 levels"],
    );
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_what_to_do() {
    let map = tmx("", &layer("1,0,0,0,0,0"));
    let refused = |path: &str, cause: &str| {
        let tileset = TILESET.replace("../art/sheet.png", path);
        assert_says(
            fault_of("", &[(TMX, &map), (TSX, &tileset)]),
            &["s.tsx:2", cause],
        );
    };
    refused("../../../art/sheet.png", "move it there");
    refused("C:/art/sheet.png", "outside the content folder");
    refused("../Art/sheet.png", "letter case counts");
    refused("../art/sheet.bmp", "save it as one of .png");
    let widened = TILESET.replace("columns=\"4\"", "columns=\"3\"");
    assert_says(
        fault_of("", &[(TMX, &map), (TSX, &widened)]),
        &["now has 4"],
    );
}
