//! `snake render`: what its pictures show once they are read back.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;

use crate::support::{Sandbox, assert_says, project_path};

const CELL: usize = 24;
const GREEN: Pixel = [0x00, 0x9E, 0x73, 0xFF];
const ORANGE: Pixel = [0xE6, 0x9F, 0x00, 0xFF];
const FRUIT: Pixel = [0xD5, 0x5E, 0x00, 0xFF];
const GREY: Pixel = [0x8A, 0x8D, 0x93, 0xFF];
const WHITE: Pixel = [0xFF; 4];
const CLEAR: Pixel = [0; 4];

/// Snake 0 eats and then hits the wall on tick 3. Snake 1 lives until tick 5.
const RACE: &str = "\
########
# d>D* #
#      #
#dD    #
########
";

type Pixel = [u8; 4];

/// A GIF's frame as a viewer shows it, on top of the frames before.
#[derive(Clone, PartialEq)]
struct Frame {
    pixels: Vec<Vec<Pixel>>,
    delay: u16,
    /// The number of pixels that the file holds for this frame.
    stored: usize,
}

impl Frame {
    /// The pixels of one cell, row by row.
    fn cell(&self, row: usize, column: usize) -> Vec<Pixel> {
        let lines = self.pixels[row * CELL..][..CELL].iter();
        let parts = lines.flat_map(|line| &line[column * CELL..][..CELL]);
        parts.copied().collect()
    }

    fn shows(&self, row: usize, column: usize, color: Pixel) -> bool {
        self.cell(row, column).contains(&color)
    }

    fn size(&self) -> (usize, usize) {
        (self.pixels[0].len(), self.pixels.len())
    }
}

fn decode(path: &Path) -> Vec<Frame> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let decoder = options.read_info(File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut screen = vec![vec![CLEAR; decoder.width().into()]; decoder.height().into()];
    let show = |frame: gif::Frame| {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let (pixels, _) = frame.buffer.as_chunks::<4>();
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, &pixel) in pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[top + index / width][left + index % width] = pixel;
        }
        Frame { pixels: screen.clone(), delay: frame.delay, stored: pixels.len() }
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

fn render(board: &str, name: &str, options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut args = vec!["render", "-o", name];
    args.extend(options.split_whitespace());
    assert_eq!(sandbox.snake_with_input(&args, board).exits(0), "");
    assert_eq!(sandbox.names(), [name]);
    sandbox
}

fn gif(board: &str, options: &str) -> Vec<Frame> {
    decode(&render(board, "out.gif", options).path("out.gif"))
}

fn svg(board: &str, options: &str) -> String {
    render(board, "out.svg", options).read("out.svg")
}

/// The names of the tiles in an SVG by row and column, after checking that each is defined.
fn tiles(svg: &str) -> Vec<Vec<String>> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let mut rows: Vec<Vec<String>> = Vec::new();
    for node in document.descendants().filter(|n| n.has_tag_name("use")) {
        let name = node.attribute("href").unwrap().trim_start_matches('#');
        let mut definitions = document.descendants();
        let definition = definitions.find(|node| node.attribute("id") == Some(name));
        assert!(definition.unwrap().first_element_child().is_some());
        let place = |axis| node.attribute(axis).unwrap().parse::<usize>().unwrap() / CELL;
        rows.resize(place("y") + 1, Vec::new());
        assert_eq!(rows[place("y")].len(), place("x"));
        rows[place("y")].push(name.to_owned());
    }
    rows
}

fn root_attribute(svg: &str, name: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    let root = document.root_element();
    assert!(root.has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    root.attribute(name).unwrap().to_owned()
}

/// A walled board of three rows, with a snake at the far right.
fn corridor(width: usize) -> String {
    let (wall, gap) = ("#".repeat(width), " ".repeat(width - 7));
    format!("{wall}\n#{gap}d>D *#\n{wall}\n")
}

#[test]
fn an_svg_shows_the_board_as_it_is() {
    let picture = svg("#dv*\n# >W\n", "");
    assert_eq!(root_attribute(&picture, "viewBox"), "0 0 96 48");
    assert_eq!(
        tiles(&picture),
        [
            ["wall", "tail-right-009e73", "body-left-to-down-009e73", "fruit"],
            ["wall", "empty", "body-up-to-right-009e73", "head-left-to-up-009e73"],
        ]
    );
}

#[test]
fn a_definition_has_its_colour_and_is_turned_its_way() {
    let picture = svg("s\nS\n", "");
    let document = roxmltree::Document::parse(&picture).unwrap();
    let mut nodes = document.descendants();
    let tail = nodes.find(|node| node.attribute("id") == Some("tail-down-009e73"));
    let outline = tail.unwrap().first_element_child().unwrap();
    assert_eq!(outline.attribute("fill"), Some("#009e73"));
    assert_eq!(outline.attribute("transform"), Some("rotate(90)"));
}

#[test]
fn an_svg_follows_the_game_options() {
    let ticked = tiles(&svg(RACE, "--ticks 1 --fruit corner"));
    assert_eq!(ticked[1][5], "head-left-to-right-009e73");
    assert_eq!(ticked[1][1], "fruit");
    let steered = tiles(&svg(RACE, "--moves s"));
    assert_eq!(steered[2][4], "head-up-to-down-009e73");
    assert_eq!(steered[3][3], "head-left-to-right-e69f00");
}

#[test]
fn strays_do_not_join_the_snake_that_they_point_at() {
    assert_eq!(
        tiles(&svg(" vx\nd>x\n", "")),
        [
            ["empty", "stray-down", "stray-dead"],
            ["tail-right-dead", "body-left-to-right-dead", "head-left-to-right-dead"],
        ]
    );
}

#[test]
fn an_sp22_head_looks_like_any_other() {
    let (old, new) = ("d>v \n    \n    \n", "d>S \n    \n    \n");
    assert_eq!(svg(old, "--edition sp22"), svg(new, ""));
    assert!(gif(old, "--edition sp22 -n 3") == gif(new, "-n 3"));
}

#[test]
fn nothing_is_drawn_past_the_end_of_a_row() {
    let board = "###\n\n#dD *\n##\n";
    let picture = svg(board, "");
    let lengths: Vec<_> = tiles(&picture).iter().map(Vec::len).collect();
    assert_eq!(lengths, [3, 0, 5, 2]);
    assert_says(&picture, &[r#"d="M0 0H72v24H0v24H120v24H48v24H0z""#]);
    for frame in gif(board, "") {
        assert_eq!(frame.cell(0, 3), [CLEAR; CELL * CELL]);
        assert!(!frame.shows(0, 2, CLEAR));
    }
}

#[test]
fn a_gif_has_the_board_and_then_a_frame_for_each_tick() {
    let frames = gif(RACE, "-n 3 --fruit corner");
    assert_eq!(frames.len(), 4);
    assert_eq!(frames[0].size(), (8 * CELL, 5 * CELL));
    assert!(frames[0].shows(1, 5, FRUIT) && !frames[0].shows(1, 5, GREEN));
    assert!(frames[1].shows(1, 5, GREEN) && frames[1].shows(1, 1, FRUIT));
    assert!(frames[1].shows(1, 2, GREEN) && !frames[2].shows(1, 2, GREEN));
    for (tick, frame) in frames.iter().enumerate() {
        assert!(frame.shows(3, 2 + tick, ORANGE) && frame.shows(3, 2 + tick, WHITE));
        assert!(!frame.shows(3, 3 + tick, ORANGE));
    }
    for column in 3..=6 {
        assert!(frames[3].shows(1, column, GREY) && !frames[3].shows(1, column, GREEN));
    }
}

#[test]
fn a_gif_ends_when_every_snake_is_dead() {
    assert_eq!(gif(RACE, "-n 18446744073709551615").len(), 6);
    assert_eq!(gif(RACE, "-n 0").len(), 1);
    assert_eq!(gif("#*#\n", "-n 5").len(), 1);
}

#[test]
fn each_frame_is_a_picture_of_the_board_that_update_gives() {
    let keys = ".....s.a.ww.d";
    let frames = gif("", &format!("--default --moves {keys}"));
    assert_eq!(frames.len(), keys.len() + 1);
    for (tick, frame) in frames.iter().enumerate() {
        let run = Sandbox::new().snake(&["update", "--default", "--moves", &keys[..tick]]);
        let still = gif(run.exits(0), "-n 0");
        assert!(frame.pixels == still[0].pixels, "tick {tick}");
    }
}

#[test]
fn a_snake_is_unbroken_and_its_tongue_shows_the_way() {
    let frame = &gif("dv\nA<\n", "-n 0")[0];
    let (middle, edge) = (CELL / 2, CELL);
    for across in [edge - 1, edge] {
        assert_eq!(frame.pixels[middle][across], GREEN);
        assert_eq!(frame.pixels[across][edge + middle], GREEN);
        assert_eq!(frame.pixels[edge + middle][across], GREEN);
        assert_ne!(frame.pixels[across][middle], GREEN);
    }
    let is_reddish = |[red, green, ..]: Pixel| red / 2 > green / 2 + 20;
    assert!(is_reddish(frame.pixels[edge + middle][2]));
}

#[test]
fn later_frames_hold_only_what_changed() {
    let frames = gif("", "--default -n 2");
    let cells: Vec<_> = frames.iter().map(|f| f.stored / CELL / CELL).collect();
    assert_eq!(cells, [18 * 20, 4, 4]);
}

#[test]
fn the_delay_is_as_near_as_a_gif_allows_and_the_last_frame_lingers() {
    let delays = |options| Vec::from_iter(gif(RACE, options).iter().map(|frame| frame.delay));
    assert_eq!(delays("-n 2"), [15, 15, 115]);
    assert_eq!(delays("-d 0.29"), [29, 129]);
    assert_eq!(delays("-d 0.001"), [2, 102]);
}

#[test]
fn a_crop_is_a_part_of_each_whole_frame() {
    let whole = gif(RACE, "-n 5");
    // Snake 1 comes into view, and then nothing in view changes.
    for (options, left) in [("--crop 2,2 --at 3,5", 4), ("--crop 2,2 --at 3,1", 0)] {
        let cropped = gif(RACE, &format!("-n 5 {options}"));
        assert_eq!(cropped.len(), whole.len());
        for (part, whole) in cropped.iter().zip(&whole) {
            assert_eq!(part.size(), (2 * CELL, 2 * CELL));
            for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                assert!(part.cell(row, column) == whole.cell(2 + row, left + column));
            }
        }
    }
}

#[test]
fn a_large_board_is_refused_until_it_is_cropped() {
    let board = corridor(100_000);
    for name in ["out.svg", "out.gif"] {
        let sandbox = Sandbox::new();
        let run = sandbox.snake_with_input(&["render", "-o", name], &board);
        run.refuses(&["3 by 100000 cells", "--crop", "--at"]);
        assert!(sandbox.names().is_empty());
    }
    assert_eq!(
        tiles(&svg(&board, "--crop 1,3")),
        [["body-left-to-right-009e73", "head-left-to-right-009e73", "empty"]]
    );
    let middle = svg(&board, "--at 1,50000");
    assert_eq!(tiles(&middle)[1], ["empty"; 40]);
}

#[test]
fn cells_shrink_to_fit_unless_their_size_is_given() {
    assert_eq!(root_attribute(&svg(&corridor(512), ""), "width"), "4096");
    assert_eq!(root_attribute(&svg(RACE, "--cell 50"), "height"), "250");
    assert_eq!(gif(RACE, "--cell 9")[1].size(), (72, 45));
    let refused = |width, args: &[&str]| Sandbox::new().snake_with_input(args, corridor(width));
    refused(513, &["render", "-o", "a.gif"]).refuses(&["512 cells at --cell 8"]);
    refused(65, &["render", "-o", "a.gif", "--cell", "64"]).refuses(&["64 cells at --cell 64"]);
}

#[test]
fn the_extension_may_be_in_capitals() {
    let frames = decode(&render(RACE, "A.GIF", "").path("A.GIF"));
    assert_eq!(frames.len(), 2);
    assert_eq!(render(RACE, "A.Svg", "").read("A.Svg"), svg(RACE, ""));
}

#[test]
fn a_refused_run_leaves_the_old_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("old.gif", "old");
    for (options, board, complaint) in [
        ("-o a.png", RACE, ".svg"),
        ("-o -", RACE, ".gif"),
        ("", RACE, "--output"),
        ("-o missing/a.svg", RACE, "the folder missing does not exist"),
        ("-o old.gif", "#d> #\n", "<stdin>:1:3"),
        ("-o old.gif", "\n\n", "empty"),
        ("-o old.gif --at 5,0", RACE, "the last row is 4"),
        ("-o old.gif --at 1,2", "###\n##\n###\n", "that row is 1"),
        ("-o old.gif --crop 0,4", RACE, "ROWS,COLS"),
        ("-o old.gif --cell 0", RACE, "8..=128"),
        ("-o old.gif --delay nan", RACE, "seconds"),
    ] {
        let args = Vec::from_iter(["render"].into_iter().chain(options.split_whitespace()));
        sandbox.snake_with_input(&args, board).refuses(&[complaint]);
        assert_eq!(sandbox.names(), ["old.gif"]);
        assert_eq!(sandbox.read("old.gif"), "old");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_picture() {
    let sandbox = Sandbox::new();
    for name in ["old.gif", "old.svg"] {
        sandbox.write(name, "old");
        let script = format!("ulimit -f 2; $SNAKE render --default -n 9 -o {name}");
        sandbox.shell(&script).refuses(&["cannot write", name]);
        assert_eq!(sandbox.read(name), "old");
    }
    assert_eq!(sandbox.names(), ["old.gif", "old.svg"]);
}

#[cfg(unix)]
#[test]
fn a_new_picture_follows_the_umask() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    let run = sandbox.shell("umask 027; $SNAKE render --default -o new.svg");
    run.exits(0);
    let permissions = fs::metadata(sandbox.path("new.svg")).unwrap().permissions();
    assert_eq!(permissions.mode() & 0o777, 0o640);
}

#[test]
fn a_snake_that_leaves_an_open_board_dies_with_a_warning() {
    let sandbox = Sandbox::new();
    let run = sandbox.snake_with_input(&["render", "-o", "a.gif"], "d>D\n");
    run.exits(0);
    assert_says(&run.stderr, &["faced off the board"]);
    assert!(decode(&sandbox.path("a.gif"))[1].shows(0, 2, GREY));
}

#[test]
fn snakes_differ_in_more_than_colour() {
    let frame = &gif(&format!("{}d>x\n", "d>D\n".repeat(6)), "-n 0")[0];
    let pattern = |row| {
        let pixels = frame.cell(row, 1);
        let flesh = pixels[CELL * CELL / 2];
        Vec::from_iter(pixels.iter().map(|&pixel| pixel == flesh))
    };
    assert_eq!(HashSet::<_>::from_iter((0..7).map(pattern)).len(), 7);
}

#[test]
fn the_manual_gives_the_command_that_made_its_animation() {
    let manual = fs::read_to_string(project_path("docs/pictures.md")).unwrap();
    let mut commands = manual.lines().filter_map(|line| line.strip_prefix("$ snake "));
    let command = commands.find(|line| line.ends_with("docs/arena.gif"));
    let board = "docs/examples/arena.snk";
    let sandbox = Sandbox::new();
    sandbox.write(board, fs::read(project_path(board)).unwrap());
    let args = Vec::from_iter(command.unwrap().split(' '));
    sandbox.snake(&args).exits(0);
    assert!(
        decode(&sandbox.path("docs/arena.gif")) == decode(&project_path("docs/arena.gif")),
        "docs/arena.gif is out of date: run the command in docs/pictures.md"
    );
}
