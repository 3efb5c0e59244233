//! The cases for each function: its contract, with our engine's answers.

use std::sync::Arc;

use super::case::{Arguments, Call, Case, Input, Step};
use super::examine::Examiner;
use super::function::{Function, Helper};
use super::glyphs::{self, Table, literal};
use super::interface::Term;
use super::sample::{Sample, Samples, Shape, edge_sizes};
use super::state::{Ends, State};
use crate::board::{Board, Cell};
use crate::game::{Event, Game, Snake};
use crate::judge::compare::MAX_MISSES;
use crate::judge::count;

const TICKS: usize = 4;
/// Of each board, a function of one snake is tried on this many: the last ones.
const SNAKES: usize = 4;
/// The functions that do not care about snakes get one small board in this many.
const THINNING: usize = 6;

impl Examiner<'_> {
    /// All the cases for `function`, the smallest first.
    pub(super) fn cases(&self, function: Function) -> Vec<Case> {
        let mut cases = match function {
            Function::CreateDefault => {
                vec![self.case(function, vec![self.create(), self.create()])]
            }
            Function::Free => vec![self.case(function, vec![self.create(), self.free("default")])],
            Function::Helper(helper) => vec![self.helper_case(helper)],
            Function::Test(helper) => self.test_cases(helper),
            Function::ReadLine => vec![self.lines_case((1..=260).chain(edge_sizes(9000).skip(28)))],
            Function::Main => self.cases_without_a_board(),
            _ => Vec::new(),
        };
        cases.extend(
            self.samples(function).iter().flat_map(|sample| self.cases_on(function, sample)),
        );
        cases.sort_by_key(Case::size);
        cases
    }

    /// A function is tried on every board that its callers are, so a bug shows where it lies.
    fn samples(&self, function: Function) -> Vec<Sample> {
        let edition = self.project.interface.term.rules();
        let Samples { small, grown, largest } = Samples::of(edition);
        let scaled = |shape| move |size| Sample::scaled(shape, size, edition);
        let is_ragged = |Sample { state, .. }: &Sample| {
            state.text.len() != state.height() * (state.width() + 1)
        };
        let few = small.iter().enumerate();
        let few = few
            .filter(|(at, sample)| at % THINNING == 0 || is_ragged(sample) || at + 3 > small.len());
        let few = few.map(|(_, sample)| sample);
        let mut samples: Vec<_> = match function {
            Function::CreateDefault | Function::Helper(_) | Function::Test(_) => Vec::new(),
            Function::ReadLine => small.iter().take(1).chain(small.last()).cloned().collect(),
            Function::Free | Function::Main => few.chain(grown).cloned().collect(),
            Function::Print | Function::Load => few.chain(grown).chain(largest).cloned().collect(),
            Function::Update | Function::Initialize => {
                small.iter().chain(grown).chain(largest).cloned().collect()
            }
            _ => small.iter().chain(grown).cloned().collect(),
        };
        match function {
            Function::ReadLine => {
                samples.extend([20_000, 1_100_000].into_iter().filter_map(scaled(Shape::Line)))
            }
            Function::Initialize => {
                samples.extend(edge_sizes(64).filter_map(scaled(Shape::Crowded)))
            }
            Function::Load => {
                samples.extend(edge_sizes(128).filter_map(scaled(Shape::Tall)));
                samples.extend(edge_sizes(4096).filter_map(scaled(Shape::Wide)));
            }
            _ => {}
        }
        samples
    }

    /// The cases for `function` on one board.
    pub(super) fn cases_on(&self, function: Function, sample: &Sample) -> Vec<Case> {
        let (state, about) = (&sample.state, sample.about.clone());
        let give = |state| Step::Give(state, self.conventions.ending_for(function));
        let call = Call { game: Some(Arc::clone(state)), ..Call::new(function, &about) };
        let loaded = |then: &[Step]| [&[self.feed(sample), self.load(sample)], then].concat();
        let initialize = self.initialize(sample);
        let mut lists = match function {
            Function::Free if self.project.interface.loads_by_name => {
                vec![loaded(&[initialize.clone(), self.free(&about)])]
            }
            Function::Free => {
                vec![loaded(&[initialize.clone(), self.free(&about)]), loaded(&[self.free(&about)])]
            }
            Function::Print => {
                let call = Call { text: Some(Arc::clone(&state.text)), ..call };
                vec![vec![give(Arc::clone(state)), Step::Call(call)]]
            }
            Function::Update => {
                vec![[give(Arc::clone(state))].into_iter().chain(ticks(sample)).collect()]
            }
            Function::ReadLine => vec![self.read_lines(&state.text)],
            Function::Load => vec![loaded(&[])],
            Function::Initialize => {
                vec![vec![give(state.without_snakes().into()), initialize.clone()]]
            }
            Function::Main => self.main_steps(sample),
            _ => {
                let calls = snake_calls(function, sample).unwrap_or_default().into_iter();
                vec![calls.flat_map(|(before, call)| [give(before), Step::Call(call)]).collect()]
            }
        };
        // Our game would lack what the student's own loading leaves in global variables.
        if self.relies_on_globals(function) {
            let has_snakes = !matches!(function, Function::Initialize | Function::FindHead);
            let start = loaded(if has_snakes { std::slice::from_ref(&initialize) } else { &[] });
            lists.iter_mut().for_each(|steps| drop(steps.splice(..0, start.clone())));
        }
        let lists = lists.into_iter().filter(|steps| !steps.is_empty());
        lists.map(|steps| Case { function, steps, sample: Some(sample.clone()) }).collect()
    }

    fn relies_on_globals(&self, function: Function) -> bool {
        use Function::{CreateDefault, Free, Initialize, Load, Main, ReadLine};
        let shares =
            |writer| self.project.code.shares_variable(&self.name(writer), &self.name(function));
        !matches!(function, Free | ReadLine | Load | Main)
            && [CreateDefault, Load, Initialize]
                .into_iter()
                .any(|other| other != function && shares(other))
    }

    pub(super) fn case(&self, function: Function, steps: Vec<Step>) -> Case {
        Case { function, steps, sample: None }
    }

    fn default_board(&self) -> Option<Sample> {
        let edition = self.project.interface.term.rules();
        Sample::new(Board::default_for(edition).as_bytes(), edition)
    }

    pub(super) fn create(&self) -> Step {
        let game = self.default_board().map(|sample| sample.state);
        Step::Call(Call { game, ..Call::new(Function::CreateDefault, "") })
    }

    fn free(&self, board: &str) -> Step {
        let about = match board {
            "default" => format!("the game that {} returns", self.name(Function::CreateDefault)),
            _ => format!("the game that load_board makes of {board}"),
        };
        Step::Call(Call::new(Function::Free, about))
    }

    pub(super) fn feed(&self, sample: &Sample) -> Step {
        Step::Feed {
            text: Arc::clone(&sample.state.text),
            is_piped: self.project.interface.has_stdin,
        }
    }

    pub(super) fn load(&self, sample: &Sample) -> Step {
        let is_piped = self.project.interface.has_stdin && sample.scale.is_none();
        let stream = if is_piped { ", from a stream that cannot seek" } else { "" };
        let game = Some(sample.state.without_snakes().into());
        Step::Call(Call { game, ..Call::new(Function::Load, sample.about.clone() + stream) })
    }

    pub(super) fn initialize(&self, sample: &Sample) -> Step {
        let call = Call::new(Function::Initialize, &sample.about);
        Step::Call(Call { value: Some(1), game: Some(Arc::clone(&sample.state)), ..call })
    }

    fn lines_case(&self, lengths: impl Iterator<Item = usize>) -> Case {
        let glyph = |at, length| if at == 0 || at + 1 == length { b'#' } else { b' ' };
        let line = |length| (0..length).map(move |at| glyph(at, length)).chain([b'\n']);
        self.case(Function::ReadLine, self.read_lines(&lengths.flat_map(line).collect()))
    }

    fn read_lines(&self, text: &Arc<[u8]>) -> Vec<Step> {
        let read = |line: &[u8]| {
            let about = format!("a line of {} and its newline", count(line.len() - 1, "character"));
            Call { text: Some(line.into()), ..Call::new(Function::ReadLine, about) }
        };
        let at_end = Call::new(Function::ReadLine, "a stream that is at its end");
        let calls = text.split_inclusive(|&byte| byte == b'\n').map(read).chain([at_end]);
        let feed =
            Step::Feed { text: Arc::clone(text), is_piped: self.project.interface.has_stdin };
        [feed].into_iter().chain(calls.map(Step::Call)).collect()
    }

    pub(super) fn table(&self, helper: Helper) -> Table {
        glyphs::table(helper, self.project.interface.term.rules(), self.conventions.is_y_mirrored)
    }

    /// The call of `helper` for one row of its table.
    pub(super) fn ask(&self, helper: Helper, from: usize, (glyph, answer): (u8, i64)) -> Step {
        let function = Function::Helper(helper);
        let first = if self.project.interface.takes_coordinate(helper) {
            format!("{from}, ")
        } else {
            String::new()
        };
        let about = format!("{}({first}{})", self.name(function), literal(glyph));
        let arguments = Arguments::Glyph(from, glyph);
        Step::Call(Call { arguments, value: Some(answer), ..Call::new(function, about) })
    }

    fn helper_case(&self, helper: Helper) -> Case {
        let starts: &[usize] =
            if self.project.interface.takes_coordinate(helper) { &[5, 1, 300_000] } else { &[0] };
        let asks = |&from: &usize| {
            self.table(helper).into_iter().map(move |row| self.ask(helper, from, row))
        };
        self.case(Function::Helper(helper), starts.iter().flat_map(asks).collect())
    }

    fn test_cases(&self, helper: Helper) -> Vec<Case> {
        let function = Function::Test(helper);
        let with = |wrong: Table, value, about: String| {
            let right = Helper::ALL.map(|other| Step::StandIn(other, self.table(other)));
            let call = Step::Call(Call { value: Some(value), ..Call::new(function, about) });
            self.case(
                function,
                right.into_iter().chain([Step::StandIn(helper, wrong), call]).collect(),
            )
        };
        let name = self.name(Function::Helper(helper));
        let mistakes = glyphs::mistakes(helper, &self.table(helper)).into_iter();
        let wrong =
            mistakes.map(|(wrong, does)| with(wrong, 0, format!("a wrong {name} that {does}")));
        [with(Table::new(), 1, format!("a right {name}"))].into_iter().chain(wrong).collect()
    }

    fn cases_without_a_board(&self) -> Vec<Case> {
        let board = self.default_board().and_then(|sample| after_a_tick(&sample));
        let mut calls = vec![
            command(Input::Default, false, board.clone()),
            command(Input::Default, true, board),
        ];
        if self.project.interface.term != Term::Sp22 {
            calls.push(Call { value: Some(255), ..command(Input::Missing, true, None) });
        }
        calls.into_iter().map(|call| self.case(Function::Main, vec![Step::Call(call)])).collect()
    }

    /// Every channel for a board of which a snake eats, and files alone for the rest.
    fn main_steps(&self, sample: &Sample) -> Vec<Vec<Step>> {
        let expected = after_a_tick(sample);
        let mut channels = vec![(Input::File, true)];
        if sample.state.text.contains(&Cell::Fruit.glyph()) {
            channels.push((Input::File, false));
            channels.extend(
                [(Input::Stdin, false), (Input::Stdin, true)]
                    .iter()
                    .filter(|_| self.project.interface.has_stdin),
            );
        }
        let steps = |(input, has_output)| {
            let mut call = command(input, has_output, expected.clone());
            call.about += &format!(", on {}", sample.about);
            vec![self.feed(sample), Step::Call(call)]
        };
        channels.into_iter().map(steps).collect()
    }
}

pub(super) fn command(input: Input, has_output: bool, text: Option<Arc<[u8]>>) -> Call {
    let from = match input {
        Input::Default => "",
        Input::File => " -i in.snk",
        Input::Stdin => " --stdin",
        Input::Missing => " -i missing.snk",
    };
    let about = format!("`./snake{from}{}`", if has_output { " -o out.snk" } else { "" });
    let arguments = Arguments::Command(input, has_output);
    Call { arguments, value: Some(0), text, ..Call::new(Function::Main, about) }
}

fn after_a_tick(sample: &Sample) -> Option<Arc<[u8]>> {
    let mut game = sample.game()?;
    game.tick();
    Some(game.board().as_bytes().into())
}

/// The calls of `update_game`, for as long as the course's fruit loop ends.
fn ticks(sample: &Sample) -> Vec<Step> {
    let Some(mut game) = sample.game().map(|game| game.with_max_misses(MAX_MISSES)) else {
        return Vec::new();
    };
    let tick = |number: usize| {
        let mut meals = 0;
        game.tick_with(|event| meals += i64::from(matches!(event, Event::Ate { .. })));
        let call = if number > 1 { format!("call {number} in a row on ") } else { String::new() };
        let call = Call::new(Function::Update, call + &sample.about);
        let call = Call { value: Some(meals), game: Some(State::of(&game).into()), ..call };
        game.warnings().is_empty().then_some(Step::Call(call))
    };
    (1..=if sample.scale.is_some() { 1 } else { TICKS }).map_while(tick).collect()
}

/// For a function of one snake: the game before each call, and the call.
fn snake_calls(function: Function, sample: &Sample) -> Option<Vec<(Arc<State>, Call)>> {
    let game = sample.game()?;
    let tried = match sample.scale {
        Some(_) if function == Function::FindHead => 2,
        Some(_) => 1,
        None => SNAKES,
    };
    let snakes = game.snakes().skip(game.snakes().len().saturating_sub(tried));
    Some(snakes.filter_map(|snake| snake_call(function, sample, &game, snake)).collect())
}

fn snake_call(
    function: Function,
    sample: &Sample,
    game: &Game,
    snake: Snake,
) -> Option<(Arc<State>, Call)> {
    let (board, toward, state) = (game.board(), snake.direction?, &sample.state);
    let ahead = snake.head.step(toward)?;
    let with = |mut state: State, change: &dyn Fn(&mut Ends)| {
        change(&mut state.snakes[snake.number]);
        Arc::new(state)
    };
    let (mut before, mut after, mut value) = (Arc::clone(state), Arc::clone(state), None);
    match function {
        Function::NextSquare => value = Some(board.cell(ahead)?.glyph().into()),
        // A head that moves onto a wall is a strange first example, so tiny boards show none.
        Function::UpdateHead if board.cell(ahead) != Some(Cell::Empty) && state.text.len() < 40 => {
            return None;
        }
        Function::UpdateHead => {
            let glyphs = [
                (snake.head, Cell::Body(toward).glyph()),
                (ahead, sample.edition.head(toward).glyph()),
            ];
            after = with(state.with_glyphs(&glyphs), &|ends| ends.head = Some(ahead));
        }
        Function::UpdateTail => {
            // In a game, the head of a snake of two cells has moved on by now.
            let second = game.cells(snake.number).nth(1).filter(|&at| at != snake.head)?;
            let tail = Cell::Tail(board.cell(second)?.direction()?);
            let glyphs = [(snake.tail, Cell::Empty.glyph()), (second, tail.glyph())];
            after = with(state.with_glyphs(&glyphs), &|ends| ends.tail = second);
        }
        _ => before = with(State::clone(state), &|ends| ends.head = None),
    }
    let call = Call::new(function, format!("snake {} of {}", snake.number, sample.about));
    Some((
        before,
        Call { arguments: Arguments::Snake(snake.number), value, game: Some(after), ..call },
    ))
}
