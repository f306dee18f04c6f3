//! Fonts and the layout of text. The outline font is DejaVu Sans, which has Hebrew and Arabic.

use super::frames::{encoded, load};
use crate::support::*;
use gridwright::Fault;
use gridwright::internal::{Driver, Figure, GlyphSource, Session};
use image::{ImageFormat, Rgb, RgbImage};

const FONTS: &str = r#"{
    "sans": (file: "sans.ttf", size: 20),
    "both": (like: "pixel", fallbacks: ["sans"]),
    "grid": (sheet: "grid.png", frame_size: (4, 3), letters: ["iw"], kerning: { "wi": -1 }),
    "even": (sheet: "grid.png", frame_size: (4, 3), letters: "iw", fixed_width: true),
    "made": (file: "made.fnt", fallbacks: ["grid"]),
}"#;

const BMFONT: &str = "info face=\"A b\" size=3\r
common lineHeight=3 base=2 pages=1 packed=0\r
page id=0 file=\"C:\\art\\grid.png\"\r
char id=65 x=4 y=0 width=3 height=2 xoffset=0 yoffset=0 xadvance=7 page=0 chnl=15\r
kerning first=65 second=65 amount=-2\r\n";

/// Two black letters on white, of which the first is 1 pixel wide and the second 3.
fn grid() -> Vec<u8> {
    let is_ink = |x, y| y < 2 && [1, 4, 5, 6].contains(&x);
    let picture = RgbImage::from_fn(8, 3, |x, y| Rgb([if is_ink(x, y) { 0 } else { 255 }; 3]));
    encoded(picture, ImageFormat::Png)
}

fn start_with(main: &str, fonts: &str, bmfont: &[u8]) -> Result<Session, Fault> {
    let content = [
        ("fonts.ron", fonts.as_bytes()),
        ("sans.ttf", dejavu::sans::regular()),
        ("grid.png", &grid()),
        ("made.fnt", bmfont),
    ];
    start(load(main, &content)?, 1, Driver::People)
}

fn measure_with(bmfont: &[u8], arguments: &str) -> (f32, f32) {
    let main = format!("on('start', function() print(draw.measure({arguments})) end)");
    let printed = run(&mut start_with(&main, FONTS, bmfont).unwrap(), 0).unwrap();
    let (width, height) = printed[0].split_once('\t').unwrap();
    (width.parse().unwrap(), height.parse().unwrap())
}

fn measure(arguments: &str) -> (f32, f32) {
    measure_with(BMFONT.as_bytes(), arguments)
}

/// Returns each line's glyphs from left to right, as the letters that their fonts have them for.
fn lines(text: &str, options: &str) -> Vec<String> {
    let main = format!("on('draw', function() draw.text('{text}', 0, 0, {{ {options} }}) end)");
    let mut session = start_with(&main, FONTS, BMFONT.as_bytes()).unwrap();
    let frame = session.draw(0.0).unwrap();
    let Figure::Text(text) = &frame.shapes[0].figure else {
        panic!("no text was drawn");
    };
    let letter_of = |source: &GlyphSource| match source {
        GlyphSource::Bitmap(_, letter, _) => *letter,
        GlyphSource::Mono(_) => '_',
        GlyphSource::Outline(face, number, _) => {
            let font = face.outlines().unwrap();
            let is_it = |&letter: &char| font.glyph_index(letter).is_some_and(|it| it.0 == *number);
            (' '..='\u{ffff}').find(is_it).unwrap()
        }
    };
    let lines = text.layout.as_ref().unwrap().lines.iter();
    lines
        .map(|line| line.glyphs.iter().map(|it| letter_of(&it.source)).collect())
        .collect()
}

#[test]
fn letters_of_mono_are_half_as_wide_as_a_line_is_high() {
    assert_eq!(measure("'hello\\nяя'"), (20.0, 16.0));
    assert_eq!(
        measure("'one two', { size = 10, width = 20 }"),
        (15.0, 20.0)
    );
}

#[test]
fn a_grid_of_letters_is_proportional_and_kerned_unless_it_is_of_fixed_width() {
    assert_eq!(measure("'iw', { font = 'grid' }"), (2.0 + 4.0, 3.0));
    assert_eq!(
        measure("'wi', { font = 'grid', size = 6 }"),
        (2.0 * (4.0 - 1.0 + 2.0), 6.0)
    );
    assert_eq!(measure("'i w', { font = 'even' }"), (12.0, 3.0));
}

#[test]
fn the_three_forms_of_a_bmfont_file_give_the_same_font() {
    let element = |line: &str| {
        let quote = |word: &str| match word.split_once('=') {
            Some((key, value)) if !value.starts_with('"') => format!("{key}=\"{value}\""),
            _ => word.into(),
        };
        format!(
            "<{}/>",
            line.split(' ').map(quote).collect::<Vec<_>>().join(" ")
        )
    };
    let xml: String = BMFONT.lines().map(element).collect();
    let binary = [
        &b"BMF\x03"[..],
        b"\x02\x0f\0\0\0\x03\0\x02\0\x08\0\x03\0\x01\0\0\0\0\0\0",
        b"\x03\x09\0\0\0grid.png\0",
        b"\x04\x14\0\0\0A\0\0\0\x04\0\0\0\x03\0\x02\0\0\0\0\0\x07\0\0\x0f",
        b"\x05\x0a\0\0\0A\0\0\0A\0\0\0\xfe\xff",
    ];
    let marked = format!("\u{feff}{BMFONT}");
    for file in [marked.as_bytes(), xml.as_bytes(), &binary.concat()] {
        let size = measure_with(file, "'AAw', { font = 'made' }");
        assert_eq!(size, (7.0 - 2.0 + 7.0 + 4.0, 3.0));
    }
}

#[test]
fn an_outline_font_is_kerned() {
    let width = |text| measure(&format!("'{text}', {{ font = 'sans' }}")).0;
    assert!(width("AV") < width("A") + width("V") - 0.5);
    assert!(width("i") < width("W") / 2.0);
}

#[test]
fn right_to_left_text_is_reordered_and_arabic_is_joined() {
    assert_eq!(lines("ab אבג 12 cd", "font = 'sans'"), ["ab 12 גבא cd"]);
    assert_eq!(lines("אב גד", "font = 'sans', width = 30"), ["בא", "דג"]);
    // The final, medial and initial forms of the letter beh.
    assert_eq!(lines("ببب", "font = 'both'"), ["\u{fe90}\u{fe92}\u{fe91}"]);
}

#[test]
fn a_letter_comes_from_the_first_font_that_has_it_and_at_last_from_mono() {
    assert_eq!(lines("Aw?", "font = 'made'"), ["Aw_"]);
    assert_eq!(lines("e\u{301}\u{fe0f}א漢", "font = 'both'"), ["éא_"]);
}

#[test]
fn lines_break_between_words_and_within_a_word_only_if_it_is_too_long() {
    let wrapped =
        |text, letters: u32| lines(text, &format!("font = 'even', width = {}", 4 * letters));
    assert_eq!(wrapped("ii ww  iwi\\n\\nw", 5), ["iiww", "iwi", "", "w"]);
    assert_eq!(wrapped("i wwwww i", 4), ["i", "wwww", "wi"]);
    assert_eq!(wrapped("iw", 0), ["i", "w"]);
}

#[test]
fn the_pixel_font_has_the_letters_of_the_european_languages() {
    let ranges = [
        '!'..='~',
        'À'..='ň',
        'Ŋ'..='ž',
        'Ș'..='ț',
        'Ά'..='Ί',
        'Ό'..='Ό',
        'Ύ'..='Ρ',
        'Σ'..='ώ',
        'Ѐ'..='џ',
        'Ґ'..='ґ',
    ];
    let letters: String = ranges
        .into_iter()
        .flatten()
        .filter(|it| !"'\\\u{387}".contains(*it))
        .collect();
    assert_eq!(lines(&letters, "font = 'pixel'"), [letters]);
}

#[test]
fn a_wrong_font_is_refused_at_its_line() {
    for (definition, words) in [
        ("(file: \"grid.png\")", ".ttf"),
        ("(file: \"made.fnt\")", "in line 2, lineHeight is missing"),
        ("(file: \"sans.ttf\", fallbacks: [\"pixle\"])", "\"pixel\""),
        ("(like: \"f\")", "circle"),
        ("(size: 8)", "one of file, sheet and like"),
        (
            "(sheet: \"grid.png\", frame_size: (4, 3), letters: \"abc\")",
            "3 letters, for 2 tiles",
        ),
    ] {
        let fonts = format!("{{\n\"f\": {definition} }}");
        let fault = start_with("", &fonts, b"info a=1\ncommon base=1")
            .err()
            .unwrap();
        assert_says(fault, &["fonts.ron:2", words]);
    }
}

#[test]
fn fonts_need_the_version_line_and_the_game_can_name_its_usual_one() {
    let own = [("content/t/fonts.ron", "(big: 20)")];
    assert_says(
        &rules("", &own).unwrap().warnings[0],
        &["fonts.ron", "gridwright: \"0.2"],
    );
    assert_eq!(
        rules("print(content.fonts.big)", &own).unwrap().warnings,
        []
    );

    let game = r#"(gridwright: "0.2", title: "T", font: "pixel")"#;
    let main = "print(draw.measure('ill')) print(draw.measure('ill', { font = 'mono' }))";
    let mut session = play(
        &format!("on('start', function() {main} end)"),
        &[(GAME_RON, game)],
    );
    assert_eq!(
        run(session.as_mut().unwrap(), 0).unwrap(),
        ["8\t12", "12\t8"]
    );
}

#[test]
fn check_names_the_letters_that_no_font_has() {
    let main = "on('draw', function()
        draw.text('Привет ╬', 0, 0, { font = 'pixel' })
        draw.text('a漢字', 0, 0, { font = 'pixel' })
    end)";
    let output = Output::of(&mut Sandbox::new(main, &[]).command("check t --ticks 20 --seeds 1"));
    let said = output.out + &output.err;
    assert_says(&said, &["main.lua:3", "'字' (U+5B57), '漢' (U+6F22)"]);
    assert_eq!(said.matches("no font of").count(), 1);
}

#[test]
fn check_names_the_letters_of_a_language_that_is_never_drawn() {
    let files = [
        (GAME_RON, r#"(gridwright: "0.2", title: "T")"#),
        ("content/t/languages/en.ron", r#"(yes: "Yes", day: "Day")"#),
        ("content/t/languages/ja.ron", "(yes: \"OK\",\nday: \"日\")"),
    ];
    let output = Output::of(&mut Sandbox::new("", &files).command("check t --ticks 20 --seeds 1"));
    let said = output.out + &output.err;
    assert_says(&said, &["ja.ron:2", "'日' (U+65E5)"]);
    assert_eq!(said.matches("that no font has").count(), 1);
}
