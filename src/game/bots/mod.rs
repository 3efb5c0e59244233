//! Snakes that steer themselves.

mod search;

use search::Search;

use super::state::Game;
use crate::board::{Board, Cell};
use crate::motion::Ends;

/// Marks a cell that a snake is about to enter, until all have chosen. No glyph has this bit, so
/// the snakes that choose later see an obstacle.
const CLAIMED: u8 = 0x80;

impl Game {
    /// Steers each live snake for the next tick, away from death and toward fruit, except the
    /// first `players` snakes. Steer those beforehand, so that the bots can keep out of their way.
    ///
    /// The same game is always steered the same way. The cost for each snake is bounded, whatever
    /// its length and the size of the board.
    ///
    /// ```
    /// use snake::{FruitPolicy, Game};
    ///
    /// let board = "######\n#d>D #\n#    #\n#*   #\n######\n".parse()?;
    /// let mut game = Game::new(board)?.with_fruit(FruitPolicy::None);
    /// for _ in 0..4 {
    ///     game.steer_bots(0);
    ///     game.tick();
    /// }
    /// assert_eq!(game.cells(0).count(), 4);
    /// # Ok::<(), snake::Error>(())
    /// ```
    pub fn steer_bots(&mut self, players: usize) {
        self.steer_bots_unless(players, || false);
    }

    /// Like [`steer_bots`](Self::steer_bots), but asks `give_up` after every few snakes. If that
    /// says yes it returns `false`, having changed nothing but the way that some heads point.
    #[doc(hidden)]
    pub fn steer_bots_unless(&mut self, players: usize, mut give_up: impl FnMut() -> bool) -> bool {
        let board = &mut self.board;
        let mut fruit_finder = self.fruit_finder;
        let far_fruit = fruit_finder.fruit(board);
        let mut is_done = true;
        let live = || {
            let numbers = self.snakes.live();
            numbers.filter_map(|number| Some((number, self.snakes.get(number)?)))
        };
        for (count, (number, Ends { tail, head })) in (1_usize..).zip(live()) {
            if count.is_multiple_of(64) && give_up() {
                is_done = false;
                break;
            }
            if number >= players {
                let rows = board.index();
                let ends = Ends { tail: rows.position(tail), head: rows.position(head) };
                if let Some(toward) = Search::best_move(board, ends, far_fruit) {
                    let glyph = board.edition().head(toward).glyph();
                    let (text, _) = board.edit();
                    text[head] = glyph;
                }
            }
            if let Some(glyph) = glyph_ahead(board, head)
                && matches!(Cell::from_glyph(*glyph), Some(Cell::Empty | Cell::Fruit))
            {
                *glyph |= CLAIMED;
            }
        }
        for (_, Ends { head, .. }) in live() {
            if let Some(glyph) = glyph_ahead(board, head) {
                *glyph &= !CLAIMED;
            }
        }
        if is_done {
            self.fruit_finder = fruit_finder;
        }
        is_done
    }
}

fn glyph_ahead(board: &mut Board, head: usize) -> Option<&mut u8> {
    let (text, mut cursor) = board.edit();
    let toward = Cell::direction_of(text[head]);
    let ahead = cursor.step(text, head, toward)?;
    Some(&mut text[ahead])
}
