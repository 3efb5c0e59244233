//! The picture and the list of `snake show`.

use std::collections::BTreeSet;
use std::fmt::Write;

use anstyle::Style;
use snake::judge::count;
use snake::{Cell, Game, Position, Snake};

use super::palette;
use super::panel::{self, Panel, character_at};
use super::style::{BOLD, FAINT, paint};
use super::window::{Size, Window};
use super::wrapping::wrap;

const MAX_ROWS: usize = 40;
/// The rows in view of a board with more than [`MAX_ROWS`].
const WINDOW_ROWS: usize = 21;
const MAX_LISTED: usize = 20;

pub fn text(game: &Game, centre: Position, width: usize) -> String {
    let board = game.board();
    let grid = Size::of(board);
    let height = if grid.height <= MAX_ROWS { MAX_ROWS } else { WINDOW_ROWS };
    let window =
        Window::around(centre, Size { height, width: panel::room(width, grid.height, 1) }, grid);
    let owners = window.owners(game);
    let cell = |at| {
        let owner = window.index(at).and_then(|index| owners[index]);
        let style = match (owner, board.cell(at)) {
            (Some(number), _) => colour(number),
            (None, Some(Cell::Fruit)) => palette::FRUIT.1.on_default().bold(),
            (None, Some(Cell::Wall)) => FAINT,
            (None, _) => Style::new(),
        };
        (character_at(board, at), style)
    };
    let mut text = panel::draw(&[Panel { title: "", cell: &cell }], &window) + "\n";

    let total = game.snakes().len();
    let rows = count(grid.height, "row");
    let columns = count(grid.width, "column");
    let mut summary = format!("{rows}, {columns}, {}.", count(total, "snake"));
    if window.size() != grid {
        let [rows, columns] = [&window.rows, &window.columns]
            .map(|span| format!("{} to {}", span.start, span.end - 1));
        summary +=
            &format!(" In view: rows {rows}, columns {columns}; --at ROW,COL moves the window.");
    }
    text.extend(wrap(&summary, width).into_iter().map(|line| line + "\n"));

    let listed: BTreeSet<usize> = if total <= MAX_LISTED {
        (0..total).collect()
    } else {
        owners.iter().flatten().copied().collect()
    };
    let listed: Vec<_> =
        listed.into_iter().take(MAX_LISTED).filter_map(|number| game.snake(number)).collect();
    text += &table(game, &listed, width);
    if listed.len() < total {
        let _ = writeln!(text, "... and {} more", total - listed.len());
    }
    text
}

fn colour(number: usize) -> Style {
    palette::snake(number).1.on_default().bold()
}

fn table(game: &Game, snakes: &[Snake], room: usize) -> String {
    if snakes.is_empty() {
        return String::new();
    }
    let heading = ["snake", "tail (row, col)", "head (row, col)", "length", "direction", "alive"]
        .map(String::from);
    let row = |snake: &Snake| {
        let cells = [
            snake.number.to_string(),
            snake.tail.to_string(),
            snake.head.to_string(),
            game.cells(snake.number).count().to_string(),
            snake.direction.map_or("-".to_owned(), |toward| toward.to_string()),
            if snake.is_alive() { "yes" } else { "no" }.to_owned(),
        ];
        (colour(snake.number), cells)
    };
    let rows: Vec<_> = [(BOLD, heading)].into_iter().chain(snakes.iter().map(row)).collect();
    let width =
        |column: usize| rows.iter().map(|(_, cells)| cells[column].len()).max().unwrap_or(0);
    let line = |(style, cells): &(Style, [String; 6])| {
        let padded =
            cells.iter().enumerate().map(|(column, cell)| format!("{cell:0$}  ", width(column)));
        paint(*style, String::from_iter(padded).trim_end()) + "\n"
    };
    if (0..6).map(|column| width(column) + 2).sum::<usize>() - 2 <= room {
        return rows.iter().map(line).collect();
    }
    // Too narrow for columns, so each snake gets a sentence.
    let sentence = |(style, [number, tail, head, length, direction, _]): &(Style, [String; 6])| {
        let text = format!(
            "snake {number}: tail {tail}, head {head}, length {length}, direction {direction}"
        );
        String::from_iter(wrap(&text, room).iter().map(|line| paint(*style, line) + "\n"))
    };
    rows[1..].iter().map(sentence).collect()
}
