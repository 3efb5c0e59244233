//! A stand-in for a student's program. The environment variable `BUG` plants one fault in it.
//!
//! The tests compile it with `rustc` alone, so it shares no code with the crate. With no bug, it
//! also gives the benchmark its right answers.

mod puzzles;

use std::io::{Read, Write};
use std::process::exit;

type Rows = Vec<Vec<u8>>;
type At = (usize, usize);

fn way(glyph: u8) -> usize {
    let sets = [b"wasd", b"^<v>", b"WASD"];
    sets.iter().find_map(|set| set.iter().position(|&g| g == glyph)).unwrap()
}

fn next(rows: &Rows, (row, column): At) -> At {
    match way(rows[row][column]) {
        0 => (row - 1, column),
        1 => (row, column - 1),
        2 => (row + 1, column),
        _ => (row, column + 1),
    }
}

fn load(text: &[u8], bug: &str) -> Rows {
    let lines = text.strip_suffix(b"\n").unwrap().split(|&byte| byte == b'\n');
    let mut rows: Rows = match bug {
        "fixed-buffer" => lines.flat_map(|line| line.chunks(1023)).map(Vec::from).collect(),
        _ => lines.map(Vec::from).collect(),
    };
    if bug == "pads-rows" {
        let width = rows.iter().map(Vec::len).max().unwrap();
        rows.iter_mut().for_each(|row| row.resize(width, b' '));
    }
    rows
}

fn find_snakes(rows: &Rows, bug: &str) -> Vec<(At, At)> {
    let mut snakes = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            if bug == "stops-at-wall" && column > 0 && *cell == b'#' {
                break;
            }
            if bug == "scans-first-width" && column >= rows[0].len() {
                break;
            }
            if b"wasd".contains(cell) {
                let mut head = next(rows, (row, column));
                while rows[head.0].get(head.1).is_some_and(|cell| b"^<v>".contains(cell)) {
                    head = next(rows, head);
                }
                snakes.push(((row, column), head));
            }
        }
    }
    match bug {
        "snake-array" => assert!(snakes.len() <= 1000),
        "reverse-order" => snakes.reverse(),
        "column-order" => snakes.sort_by_key(|&((row, column), _)| (column, row)),
        "head-order" => snakes.sort_by_key(|&(_, head)| head),
        _ => {}
    }
    snakes
}

fn place_fruit(rows: &mut Rows, state: &mut u32, bug: &str) {
    match bug {
        "corner-fruit" => return rows[1][1] = b'*',
        "generator-restarts" => *state = 1,
        _ => {}
    }
    let mut draw = || {
        *state = (*state >> 1) ^ if *state & 1 == 1 { 0x8000_0057 } else { 0 };
        *state as usize
    };
    loop {
        let (mut first, mut second) = (draw(), draw());
        if bug == "swapped-draws" {
            (first, second) = (second, first);
        }
        let row = first % rows.len();
        let length = rows[if bug == "first-row-length" { 0 } else { row }].len();
        let column = second % (length + usize::from(bug == "counts-newline"));
        if rows[row].get(column) == Some(&b' ') {
            rows[row][column] = b'*';
            return;
        }
    }
}

fn tick(rows: &mut Rows, bug: &str) {
    let (mut state, mut meals) = (1, 0);
    for (tail, head) in find_snakes(rows, bug) {
        if !rows[head.0].get(head.1).is_some_and(|cell| b"WASD".contains(cell)) {
            continue;
        }
        let (glyph, to) = (rows[head.0][head.1], next(rows, head));
        let ahead = rows[to.0].get(to.1).copied().unwrap_or(b'#');
        let is_free = b" *".contains(&ahead)
            || bug == "through-x" && ahead == b'x'
            || bug.as_bytes() == [b"ignores-".as_slice(), &[ahead]].concat()
            || bug == "free-tail" && b"wasd".contains(&ahead);
        if !is_free || bug == "stuck-left" && glyph == b'A' {
            match bug {
                "hangs-on-death" => std::thread::sleep(std::time::Duration::MAX),
                "aborts-on-death" => {
                    eprintln!("about to die\x1b[2J");
                    std::process::abort();
                }
                _ => rows[head.0][head.1] = b'x',
            }
            continue;
        }
        rows[head.0][head.1] = b"^<v>"[way(glyph)];
        rows[to.0][to.1] = glyph;
        if ahead == b'*' {
            meals += 1;
            if bug != "late-fruit"
                && (bug != "one-fruit" || meals == 1)
                && (bug != "two-fruits" || meals <= 2)
            {
                place_fruit(rows, &mut state, bug);
            }
        } else if !b" *#x".contains(&rows[tail.0][tail.1]) {
            let second = next(rows, tail);
            rows[tail.0][tail.1] = b' ';
            if b"^<v>".contains(&rows[second.0][second.1]) {
                rows[second.0][second.1] = b"wasd"[way(rows[second.0][second.1])];
            }
        }
    }
    if bug == "late-fruit" {
        for _ in 0..meals {
            place_fruit(rows, &mut state, bug);
        }
    }
}

fn default_board() -> Vec<u8> {
    let mut rows = vec![format!("#{:18}#\n", ""); 18];
    rows[2] = format!("#{:18}#\n", " d>D    *");
    rows[0] = "#".repeat(20) + "\n";
    rows[17] = rows[0].clone();
    rows.concat().into_bytes()
}

fn main() {
    let bug = std::env::var("BUG").unwrap_or_default();
    let args: Vec<String> = std::env::args().collect();
    let input = || std::io::read_to_string(std::io::stdin()).unwrap();
    match args.get(1).map(String::as_str) {
        Some("od") => return println!("{}", puzzles::od(&input(), &bug)),
        Some("leetcode") => return println!("{}", puzzles::leetcode(&input(), &bug)),
        _ => {}
    }
    let value = |flag: &str| args.iter().position(|arg| arg == flag).map(|at| &args[at + 1]);
    let mut text = default_board();
    if let Some(path) = value("-i") {
        text =
            std::fs::read(path).unwrap_or_else(|_| exit(if bug == "wrong-exit" { 1 } else { 255 }));
    } else if args.iter().any(|arg| arg == "--stdin") {
        text.clear();
        std::io::stdin().read_to_end(&mut text).unwrap();
    }
    let mut rows = load(&text, &bug);
    tick(&mut rows, &bug);
    let mut text = rows.join(&b'\n');
    text.push(b'\n');
    match value("-o") {
        Some(path) => std::fs::write(path, text).unwrap(),
        None => std::io::stdout().write_all(&text).unwrap(),
    }
}
