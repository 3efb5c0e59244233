//! Files as people save them play as the clean file does.

use snake::Board;

use crate::support::{Sandbox, Trickle, board};

const BEFORE: &str = "#########|#d>D*   #|#       #|#       #|#########";
const AFTER: &str = "#########|#d>>D   #|#       #|#      *#|#########";

fn update(input: impl AsRef<[u8]>) -> String {
    Sandbox::new().snake_with_input(&["update"], input).exits(0).to_owned()
}

#[test]
fn what_is_not_a_cell_comes_out_as_it_went_in() {
    let forms: [fn(&str) -> String; 8] = [
        |rows| board(rows).replace('\n', "\r\n"),
        |rows| board(rows).replacen('\n', "\r\n", 2),
        |rows| rows.replace('|', "\n"),
        |rows| format!("\u{FEFF}{}", board(rows)),
        |rows| board(rows).replacen('\n', "   \n", 4),
        |rows| format!("\n \n{}\n\n  ", rows.replace('|', "\n\n")),
        |rows| format!("    {}\n", rows.replace('|', "\n    ")),
        |rows| format!("\u{FEFF}\r\n {} ", rows.replace('|', " \r\n ")),
    ];
    for form in forms {
        assert_eq!(update(form(BEFORE)), form(AFTER));
    }
}

#[test]
fn other_encodings_come_out_as_ascii() {
    let text = board(BEFORE);
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let latin1 = text.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect();
    let forms: [Vec<u8>; 4] = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text.replace(' ', "\u{A0}").into(),
        latin1,
    ];
    for form in forms {
        assert_eq!(update(&form), board(AFTER));
        for piece in 1..4 {
            assert_eq!(Board::read(Trickle(&form, piece)).unwrap().to_string(), text);
        }
    }
}

#[test]
fn no_break_spaces_may_straddle_the_read_buffer() {
    let text = format!("#{}#\n", " ".repeat(400_000));
    assert!(update(text.replace(' ', "\u{A0}")) == text);
}

#[test]
fn on_an_open_board_every_space_is_a_cell() {
    assert_eq!(update("\n\n  dD \n     \n\n"), "\n\n   dD\n     \n\n");
    let open: Board = "\r\n  dD \n\n \n\r\n".parse().unwrap();
    assert_eq!(Vec::from_iter(open.rows()), [&b"  dD "[..], b"", b" "]);
}
