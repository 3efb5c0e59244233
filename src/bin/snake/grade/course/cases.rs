//! The cases for each function: its contract, with our engine's answers.

use std::sync::Arc;

use snake::Cell;
use snake::judge::{Case, count};

use super::case::{Arguments, BoardSource, Call, CaseStep, FunctionCase};
use super::edition::{Conventions, CourseEdition, Interface};
use super::function::{Function, Helper, Parameter};
use super::glyphs::{self, Answers, literal};
use super::moves;
use super::sample::{Sample, Samples, Stretch, edge_sizes};
use super::state::RowEnd;

/// `read_line` is tried on every length up to this one.
const EVERY_LINE_LENGTH: usize = 260;

/// Makes the cases for one project.
#[derive(Clone)]
pub struct Cases {
    pub interface: Interface,
    pub conventions: Conventions,
}

impl Cases {
    /// All the cases for `function`, the smallest first. A function gets the boards that its
    /// callers get, so that a bug shows in the function that has it.
    pub fn of(&self, function: Function) -> Vec<FunctionCase> {
        let edition = self.interface.edition;
        let Samples { small, few, grown, largest, .. } = Samples::of(edition);
        let scaled = |shape| move |length| Sample::scaled(shape, length, edition);
        let edges = |shape, max| Vec::from_iter(edge_sizes(max).filter_map(scaled(shape)));
        let (step_lists, samples) = match function {
            Function::CreateDefault => (vec![vec![self.create(), self.create()]], vec![]),
            Function::Free => (vec![self.free_default()], [&few[..], grown].concat()),
            Function::Print => (vec![], [&few[..], grown, largest].concat()),
            Function::Helper(helper) => (vec![self.ask_everything(helper)], vec![]),
            Function::Test(helper) => (self.try_test(helper), vec![]),
            Function::NextSquare
            | Function::UpdateHead
            | Function::UpdateTail
            | Function::FindHead => (vec![], [&small[..], grown].concat()),
            Function::Update => (vec![], [&small[..], grown, largest].concat()),
            Function::ReadLine => {
                let long = [20_000, 1_100_000].into_iter().filter_map(scaled(Stretch::Line));
                (vec![self.read_every_length()], few.iter().cloned().chain(long).collect())
            }
            Function::Load => {
                let (tall, wide) = (edges(Stretch::Tall, 128), edges(Stretch::Wide, 4096));
                (self.load_missing_file(), [&few[..], grown, largest, &tall, &wide].concat())
            }
            Function::Initialize => {
                (vec![], [&small[..], grown, largest, &edges(Stretch::Crowded, 64)].concat())
            }
            Function::Main => (self.run_without_a_board(), [&few[..], grown].concat()),
            Function::Food => (vec![], Samples::of(edition).feasts.clone()),
        };
        let without_a_board = step_lists.into_iter().map(|it| FunctionCase::new(function, it));
        let on_boards = samples.iter().flat_map(|sample| self.on(function, sample));
        let mut cases = Vec::from_iter(without_a_board.chain(on_boards));
        cases.sort_by_key(FunctionCase::size);
        cases
    }

    /// The cases for `function` on one board.
    pub fn on(&self, function: Function, sample: &Sample) -> Vec<FunctionCase> {
        let finds_snakes = matches!(function, Function::Initialize | Function::FindHead);
        let Conventions { row_end, loaded_row_end, .. } = self.conventions;
        let give =
            |state| CaseStep::Give(state, if finds_snakes { loaded_row_end } else { row_end });
        let step_lists = match function {
            Function::CreateDefault | Function::Helper(_) | Function::Test(_) => vec![],
            Function::Free => self.free_loaded(sample),
            Function::Print => vec![print(sample, row_end)],
            Function::NextSquare
            | Function::UpdateHead
            | Function::UpdateTail
            | Function::FindHead => {
                let calls = moves::of_single_snakes(function, sample).into_iter();
                vec![
                    calls.flat_map(|(before, call)| [give(before), CaseStep::Call(call)]).collect(),
                ]
            }
            Function::Update => {
                vec![[vec![give(Arc::clone(&sample.state))], moves::ticks(sample)].concat()]
            }
            Function::ReadLine => vec![self.read_lines(&sample.state.text)],
            Function::Load => vec![self.load(sample)],
            Function::Initialize => {
                vec![vec![give(sample.state.without_snakes().into()), initialize(sample)]]
            }
            Function::Main => self.run_on(sample),
            Function::Food => {
                let calls = moves::fruit_placings(sample).into_iter();
                vec![
                    calls.flat_map(|(before, call)| [give(before), CaseStep::Call(call)]).collect(),
                ]
            }
        };
        let case = |mut steps: Vec<CaseStep>| {
            // We cannot set the student's own variables and fields, so their code loads it first.
            if matches!(steps[0], CaseStep::Give(..))
                && self.conventions.need_loading.contains(&function)
            {
                let find_snakes = (!finds_snakes).then(|| initialize(sample));
                steps.splice(..0, self.load(sample).into_iter().chain(find_snakes));
            }
            FunctionCase { sample: Some(sample.clone()), ..FunctionCase::new(function, steps) }
        };
        step_lists.into_iter().filter(|steps| !steps.is_empty()).map(case).collect()
    }

    /// The case in which `main` gets a board of the grader's own.
    pub fn graders_board(&self, board: &Case) -> FunctionCase {
        let sample = Sample::untraced(&board.input, self.interface.edition);
        let feed = CaseStep::Feed { text: Arc::clone(&sample.state.text), is_piped: false };
        let call = command(BoardSource::File, true, Some(board.expected[..].into()));
        let steps = vec![feed, CaseStep::Call(call)];
        FunctionCase { sample: Some(sample), ..FunctionCase::new(Function::Main, steps) }
    }

    pub fn create(&self) -> CaseStep {
        let game = Some(Arc::clone(&Samples::of(self.interface.edition).default.state));
        CaseStep::Call(Call { game, ..Call::new(Function::CreateDefault, "") })
    }

    fn feed(&self, text: &Arc<[u8]>) -> CaseStep {
        CaseStep::Feed { text: Arc::clone(text), is_piped: self.interface.has_stdin }
    }

    pub fn load(&self, sample: &Sample) -> Vec<CaseStep> {
        let is_piped = self.interface.has_stdin && sample.scale.is_none();
        let stream = if is_piped { ", from a stream that cannot seek" } else { "" };
        let game = Some(sample.state.without_snakes().into());
        let call = Call { game, ..Call::new(Function::Load, sample.about.clone() + stream) };
        vec![self.feed(&sample.state.text), CaseStep::Call(call)]
    }

    /// Spring 2022 asks for nothing when a file is missing.
    fn load_missing_file(&self) -> Vec<Vec<CaseStep>> {
        let call = Call::new(Function::Load, "the name of a file that does not exist");
        let steps = vec![CaseStep::Call(Call { arguments: Arguments::MissingFile, ..call })];
        let is_asked =
            self.interface.loads_by_name && self.interface.edition != CourseEdition::Sp22;
        Vec::from_iter(is_asked.then_some(steps))
    }

    pub fn load_with_snakes(&self, sample: &Sample) -> Vec<CaseStep> {
        [self.load(sample), vec![initialize(sample)]].concat()
    }

    fn free_default(&self) -> Vec<CaseStep> {
        let maker = self.interface.name(Function::CreateDefault);
        let free = Call::new(Function::Free, format!("the game that {maker} returns"));
        vec![self.create(), CaseStep::Call(free)]
    }

    /// Only the student's own code knows how it lays a game out, so that code makes what is freed.
    fn free_loaded(&self, sample: &Sample) -> Vec<Vec<CaseStep>> {
        let about = format!("the game that load_board makes of {}", sample.about);
        let free = CaseStep::Call(Call::new(Function::Free, about));
        let mut step_lists = vec![self.load_with_snakes(sample)];
        if !self.interface.loads_by_name {
            step_lists.push(self.load(sample));
        }
        step_lists.iter_mut().for_each(|steps| steps.push(free.clone()));
        step_lists
    }

    /// A helper's right answers.
    pub fn table(&self, helper: Helper) -> Answers {
        glyphs::table(helper, self.interface.edition, self.conventions.is_y_mirrored)
    }

    fn takes_coordinate(&self, helper: Helper) -> bool {
        self.interface.takes(Function::Helper(helper), Parameter::Coordinate)
    }

    /// The call of `helper` for one row of its table.
    pub fn ask(&self, helper: Helper, from: usize, (glyph, answer): (u8, i64)) -> CaseStep {
        let function = Function::Helper(helper);
        let first = if self.takes_coordinate(helper) { format!("{from}, ") } else { String::new() };
        let about = format!("{}({first}{})", self.interface.name(function), literal(glyph));
        let arguments = Arguments::Glyph { from, glyph };
        CaseStep::Call(Call { arguments, value: Some(answer), ..Call::new(function, about) })
    }

    fn ask_everything(&self, helper: Helper) -> Vec<CaseStep> {
        let starts: &[usize] = if self.takes_coordinate(helper) { &[5, 1, 300_000] } else { &[0] };
        let ask_from = |&from: &usize| {
            self.table(helper).into_iter().map(move |row| self.ask(helper, from, row))
        };
        starts.iter().flat_map(ask_from).collect()
    }

    /// A test must return true for a right helper, and false for each wrong one.
    fn try_test(&self, helper: Helper) -> Vec<Vec<CaseStep>> {
        let steps = |wrong: Answers, value, about: String| {
            let right = Helper::ALL.map(|other| CaseStep::StandIn(other, self.table(other)));
            let call = Call { value: Some(value), ..Call::new(Function::Test(helper), about) };
            right
                .into_iter()
                .chain([CaseStep::StandIn(helper, wrong), CaseStep::Call(call)])
                .collect()
        };
        let name = self.interface.name(Function::Helper(helper));
        let mistakes = glyphs::mistakes(helper, &self.table(helper)).into_iter();
        let wrong =
            mistakes.map(|(wrong, does)| steps(wrong, 0, format!("a wrong {name} that {does}")));
        [steps(Answers::new(), 1, format!("a right {name}"))].into_iter().chain(wrong).collect()
    }

    /// Lines from the shortest up, because a buffer may be one byte short at one length alone.
    fn read_every_length(&self) -> Vec<CaseStep> {
        let longer = edge_sizes(usize::MAX).filter(|&length| length > EVERY_LINE_LENGTH);
        let glyph = |at, length| if at == 0 || at + 1 == length { b'#' } else { b' ' };
        let line = |length| (0..length).map(move |at| glyph(at, length)).chain([b'\n']);
        self.read_lines(&(1..=EVERY_LINE_LENGTH).chain(longer).flat_map(line).collect())
    }

    /// Reads each line of `text`, and then its end.
    fn read_lines(&self, text: &Arc<[u8]>) -> Vec<CaseStep> {
        let read = |line: &[u8]| {
            let about = format!("a line of {} and its newline", count(line.len() - 1, "character"));
            Call { text: Some(line.into()), ..Call::new(Function::ReadLine, about) }
        };
        let at_end = Call::new(Function::ReadLine, "a stream that is at its end");
        let calls = text.split_inclusive(|&byte| byte == b'\n').map(read).chain([at_end]);
        [self.feed(text)].into_iter().chain(calls.map(CaseStep::Call)).collect()
    }

    fn run_without_a_board(&self) -> Vec<Vec<CaseStep>> {
        let board = Samples::of(self.interface.edition).default.after_a_tick();
        let mut calls = vec![
            command(BoardSource::Default, false, board.clone()),
            command(BoardSource::Default, true, board),
        ];
        if self.interface.edition != CourseEdition::Sp22 {
            calls.push(Call { value: Some(255), ..command(BoardSource::MissingFile, true, None) });
        }
        calls.into_iter().map(|call| vec![CaseStep::Call(call)]).collect()
    }

    /// A board with fruit goes through every channel, and the rest only through files.
    fn run_on(&self, sample: &Sample) -> Vec<Vec<CaseStep>> {
        let expected = sample.after_a_tick();
        let mut channels = vec![(BoardSource::File, true)];
        if sample.state.text.contains(&Cell::Fruit.glyph()) {
            channels.push((BoardSource::File, false));
            if self.interface.has_stdin {
                channels.extend([(BoardSource::Stdin, false), (BoardSource::Stdin, true)]);
            }
        }
        let steps = |(source, has_output)| {
            let mut call = command(source, has_output, expected.clone());
            call.about += &format!(", on {}", sample.about);
            vec![self.feed(&sample.state.text), CaseStep::Call(call)]
        };
        channels.into_iter().map(steps).collect()
    }
}

fn initialize(sample: &Sample) -> CaseStep {
    let call = Call::new(Function::Initialize, &sample.about);
    CaseStep::Call(Call { value: Some(1), game: Some(Arc::clone(&sample.state)), ..call })
}

pub fn print(sample: &Sample, row_end: RowEnd) -> Vec<CaseStep> {
    let (text, game) = (Some(Arc::clone(&sample.state.text)), Some(Arc::clone(&sample.state)));
    let call = Call { text, game, ..Call::new(Function::Print, &sample.about) };
    vec![CaseStep::Give(Arc::clone(&sample.state), row_end), CaseStep::Call(call)]
}

fn command(source: BoardSource, has_output: bool, text: Option<Arc<[u8]>>) -> Call {
    let input = match source {
        BoardSource::Default => "",
        BoardSource::File => " -i in.snk",
        BoardSource::Stdin => " --stdin",
        BoardSource::MissingFile => " -i missing.snk",
    };
    let about = format!("`./snake{input}{}`", if has_output { " -o out.snk" } else { "" });
    let arguments = Arguments::Command { source, has_output };
    Call { arguments, value: Some(0), text, ..Call::new(Function::Main, about) }
}
