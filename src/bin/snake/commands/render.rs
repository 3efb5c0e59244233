//! `snake render`: draw a board as an SVG, or a game as an animated GIF.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use snake::{Board, Game, Position};

use super::options::units::{parse_position, parse_seconds};
use super::options::{BoardArgs, LoadArgs, Script};
use crate::os::output::{Output, Plan, Product};
use crate::picture::{Animation, Layout, MAX_PIXELS, MIN_CELL, PictureScene, write_svg};
use crate::view::diagnostic::Diagnostic;
use crate::view::message;
use crate::view::progress::Progress;
use crate::view::window::{Size, Window};

const EXAMPLES: &str = "\
Examples:
  snake render board.txt -o board.svg
  snake render --default --moves .....s..a -o game.gif
  snake render huge.txt --crop 20,30 --at 500,1200 -o detail.svg";

const TICKS_HELP: &str =
    "How many ticks to run [default: one for each key of --moves, or 0 for SVG and 1 for GIF]";

/// What `--at` shows without `--crop`.
const USUAL_CROP: Size = Size { height: 30, width: 40 };

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("ticks", |ticks| ticks.help(TICKS_HELP)))]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// Write the picture to FILE: .svg for the board, .gif for an animation
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Draw only this many rows and columns [default: all, or 30,40 with --at]
    #[arg(long, value_name = "ROWS,COLS", value_parser = parse_crop)]
    crop: Option<Size>,

    /// Centre the crop on this cell [default: the head of snake 0]
    #[arg(long, value_name = "ROW,COL", value_parser = parse_position)]
    at: Option<Position>,

    /// The side of a cell, from 8 to 128 [default: 24, or less to fit]
    #[arg(long, value_name = "PIXELS")]
    #[arg(value_parser = clap::value_parser!(u16).range(i64::from(MIN_CELL)..=128))]
    cell: Option<u16>,

    /// The time between the frames of a GIF
    #[arg(short, long, value_name = "SECONDS", default_value = "0.15")]
    #[arg(value_parser = parse_seconds)]
    delay: Duration,

    #[command(flatten)]
    script: Script,

    #[command(flatten)]
    load: LoadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Svg,
    Gif,
}

pub fn run(args: &Args) -> Result<()> {
    let format = Format::of(&args.output)?;
    let input = args.board.open()?;
    let mut plan = Plan::default();
    if let Some(board) = args.board.path() {
        plan.reads(board);
    }
    plan.writes("-o", &args.output, Product::Picture)?;
    let output = Output::prepare(Some(&args.output))?;
    let progress = Progress::new();
    let game = args.load.game(input, output.folder(), &progress)?;
    let mut game = args.script.rules.apply(game);
    let layout = args.layout(game.board())?;

    let picture = args.draw(format, &mut game, layout, output.folder(), &progress);
    let picture = picture.with_context(|| format!("cannot write {}", args.output.display()))?;
    drop(progress);
    game.warnings().iter().for_each(message::warning);
    output.save_file(picture)
}

impl Args {
    /// Plays `game` and draws it in a file with no name, which vanishes however the run ends.
    fn draw(
        &self,
        format: Format,
        game: &mut Game,
        layout: Layout,
        folder: Option<&Path>,
        progress: &Progress,
    ) -> Result<File> {
        let mut out =
            BufWriter::new(folder.map_or_else(tempfile::tempfile, tempfile::tempfile_in)?);
        // An SVG shows the end of the game, and a GIF all of it.
        if format == Format::Svg && self.script.asks_for_ticks() {
            self.script.play_quietly(game, progress)?;
        }
        progress.stage("drawing");
        let centre = self.at.or(game.snake(0).map(|snake| snake.head)).unwrap_or_default();
        let mut scene = PictureScene::new(game, self.window(centre, game.board()));
        match format {
            Format::Svg => write_svg(&mut out, &scene, layout)?,
            Format::Gif => {
                let mut animation = Animation::start(&mut out, &scene, layout, self.delay)?;
                progress.count("ticks", self.script.ticks());
                self.script.play(game, |game, tick| {
                    scene.tick(game);
                    progress.set(tick);
                    animation.advance(&scene)
                })?;
                animation.finish()?;
            }
        }
        Ok(out.into_inner()?)
    }

    fn window(&self, centre: Position, board: &Board) -> Window {
        let crop = self.crop.or(self.at.map(|_| USUAL_CROP));
        Window::around(centre, crop.unwrap_or(Size::of(board)), Size::of(board))
    }

    /// Checks that the options describe a picture that can be made of `board`.
    fn layout(&self, board: &Board) -> Result<Layout> {
        if let Some(at) = self.at.filter(|&at| board.cell(at).is_none()) {
            bail!(off_the_board(at, board));
        }
        let view = self.window(Position::default(), board).size();
        let layout = Layout::fit(view, self.cell);
        layout.ok_or_else(|| too_large(view, self.cell.unwrap_or(MIN_CELL)).into())
    }
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            Some(extension) if extension.eq_ignore_ascii_case("gif") => Ok(Self::Gif),
            _ => {
                let title = format!("cannot tell what kind of picture {} is", path.display());
                let help = "end the name in .svg for the board, or in .gif for an animation";
                bail!(Diagnostic::error(title).help(help))
            }
        }
    }
}

fn off_the_board(at: Position, board: &Board) -> Diagnostic {
    let extent = match board.row(at.row).map(|cells| cells.len().checked_sub(1)) {
        Some(Some(last)) => format!("the last column of that row is {last}"),
        Some(None) => "that row has no cells".to_owned(),
        None => format!("the last row is {}", board.height() - 1),
    };
    Diagnostic::error(format!("--at {at} is off the board")).note(extent)
}

fn too_large(Size { height, width }: Size, cell: u16) -> Diagnostic {
    let most = MAX_PIXELS / cell;
    Diagnostic::error(format!("{height} by {width} cells are too many for a picture"))
        .note(format!("a side holds {MAX_PIXELS} pixels, which is {most} cells at --cell {cell}"))
        .help("draw a part with `--crop 30,30`; `--at ROW,COL` sets its centre")
}

fn parse_crop(text: &str) -> Result<Size, String> {
    match parse_position(text) {
        Ok(Position { row, column }) if row > 0 && column > 0 => {
            Ok(Size { height: row, width: column })
        }
        _ => Err("expected ROWS,COLS of at least 1 each, such as 30,40".to_owned()),
    }
}
