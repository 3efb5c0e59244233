//! The cases for each function. The right results come from our engine.

use std::sync::Arc;

use snake::judge::count;

use super::case::{Arguments, Call, CaseStep, FunctionCase};
use super::edition::{Conventions, CourseEdition, Interface};
use super::function::Function;
use super::sample::{Sample, Samples, Stretch};
use super::state::{GameState, RowEnd};
use super::{given, moves};

/// `read_line` is not tried on a board with more rows, because each row would be a call.
const MAX_LINES: usize = 400;

/// Makes the cases for one project.
#[derive(Clone)]
pub struct Cases {
    pub interface: Interface,
    pub conventions: Conventions,
    /// The user's board, if that takes the place of ours.
    pub own_board: Option<Sample>,
}

impl Cases {
    /// All the cases for `function`, the smallest first.
    pub fn of(&self, function: Function) -> Vec<FunctionCase> {
        let mut cases = self.on_own_board(function);
        if !cases.is_empty() {
            return cases;
        }
        for steps in self.steps_without_a_sample(function) {
            cases.push(FunctionCase::new(function, steps));
        }
        for sample in [self.samples_for(function), self.just_full(function)].concat() {
            cases.extend(self.on(function, &sample));
        }
        for sample in &Samples::of(self.interface.edition).overtaking {
            cases.extend(self.during_ticks(function, sample));
        }
        if function == Function::Main {
            cases.extend(self.run_unusually());
        }
        cases.sort_by_key(FunctionCase::size);
        cases
    }

    /// None if there is no such board, or if `function` has nothing to do on it.
    fn on_own_board(&self, function: Function) -> Vec<FunctionCase> {
        match &self.own_board {
            Some(board) if !function.is_given() => self.on(function, board),
            _ => Vec::new(),
        }
    }

    /// The steps of each case for `function` that needs no sample board.
    fn steps_without_a_sample(&self, function: Function) -> Vec<Vec<CaseStep>> {
        match function {
            Function::CreateDefault => vec![vec![self.create(), self.create()]],
            Function::Free => vec![self.free_default()],
            Function::Helper(helper) => vec![self.ask_everything(helper)],
            Function::Test(helper) => self.try_test(helper),
            Function::ReadLine => vec![self.read_every_length()],
            Function::Load => self.load_missing_file(),
            Function::Main => self.run_without_a_board(),
            _ => vec![],
        }
    }

    /// A function gets the boards that its callers get, so that a bug shows in the function that
    /// has it.
    fn samples_for(&self, function: Function) -> Vec<Sample> {
        let Samples { small, few, grown, largest, with_meals, .. } =
            Samples::of(self.interface.edition);
        match function {
            Function::Free | Function::Main => [&few[..], grown].concat(),
            Function::Print | Function::Load => [&few[..], grown, largest].concat(),
            Function::NextSquare
            | Function::UpdateHead
            | Function::UpdateTail
            | Function::FindHead => [&small[..], grown].concat(),
            Function::Update | Function::Initialize => [&small[..], grown, largest].concat(),
            Function::ReadLine => {
                let line = |length| Sample::scaled(Stretch::Line, length, self.interface.edition);
                let long = [20_000, 1_100_000].into_iter().filter_map(line);
                few.iter().cloned().chain(long).collect()
            }
            Function::Food => with_meals.clone(),
            // The other given functions get only the boards on which their callers fail.
            _ => vec![],
        }
    }

    /// The cases for `function` on one board.
    pub fn on(&self, function: Function, sample: &Sample) -> Vec<FunctionCase> {
        let step_lists = self.steps_on(function, sample).into_iter();
        step_lists.filter_map(|steps| self.case_on(function, sample, steps)).collect()
    }

    /// The cases that do on another board what `like` does on its own.
    pub fn like(&self, like: &FunctionCase, sample: &Sample) -> Vec<FunctionCase> {
        let Some(command) = like.command() else { return self.on(like.function, sample) };
        vec![self.main_on(command, sample)]
    }

    /// The case in which a step of `update_game` gets each game that it would get from there.
    pub fn during_ticks(&self, function: Function, sample: &Sample) -> Option<FunctionCase> {
        if !matches!(function, Function::NextSquare | Function::UpdateHead | Function::UpdateTail) {
            return None;
        }
        let steps = give_and_call(moves::during_ticks(function, sample), self.conventions.row_end);
        self.case_on(function, sample, steps)
    }

    /// `None` if there are no `steps`.
    fn case_on(
        &self,
        function: Function,
        sample: &Sample,
        steps: Vec<CaseStep>,
    ) -> Option<FunctionCase> {
        let is_game_given = matches!(steps.first()?, CaseStep::Give(..));
        let mut case = FunctionCase::new(function, steps);
        case.sample = Some(sample.clone());
        if !is_game_given || !self.conventions.need_loading.contains(&function) {
            return Some(case);
        }
        // The driver cannot set the student's own variables and fields. So the student's code loads
        // the board first, which sets them.
        let loading =
            if finds_snakes(function) { self.load(sample) } else { self.load_with_snakes(sample) };
        Some(case.after(&loading))
    }

    /// The steps of each case for `function` on one board. A list is empty if no call fits it.
    fn steps_on(&self, function: Function, sample: &Sample) -> Vec<Vec<CaseStep>> {
        let Conventions { row_end, loaded_row_end, .. } = self.conventions;
        let row_end = if finds_snakes(function) { loaded_row_end } else { row_end };
        match function {
            Function::CreateDefault | Function::Helper(_) | Function::Test(_) => vec![],
            Function::Free => self.free_loaded(sample),
            Function::Print | Function::Save => vec![print(function, sample, row_end)],
            Function::NextSquare
            | Function::UpdateHead
            | Function::UpdateTail
            | Function::FindHead => {
                vec![give_and_call(moves::of_single_snakes(function, sample), row_end)]
            }
            Function::Update => {
                let mut steps = vec![CaseStep::Give(Arc::clone(&sample.state), row_end)];
                steps.extend(moves::ticks(sample));
                vec![steps]
            }
            Function::ReadLine if sample.state.height() > MAX_LINES => vec![],
            Function::ReadLine => vec![self.read_lines(&sample.state.text)],
            Function::Load => vec![self.load(sample)],
            Function::Initialize => {
                let give = CaseStep::Give(sample.state.without_snakes().into(), row_end);
                vec![vec![give, initialize(sample)]]
            }
            Function::Main => self.run_on(sample),
            Function::Food => vec![give_and_call(moves::fruit_placings(sample), row_end)],
            Function::GetCell | Function::SetCell => {
                vec![give_and_call(given::cell_calls(function, sample), row_end)]
            }
        }
    }

    /// The call of `create_default_game`.
    pub fn create(&self) -> CaseStep {
        let game = Some(Arc::clone(&Samples::of(self.interface.edition).default.state));
        CaseStep::Call(Call { game, ..Call::new(Function::CreateDefault, "") })
    }

    pub(super) fn feed(&self, text: &Arc<[u8]>) -> CaseStep {
        CaseStep::Feed { text: Arc::clone(text), is_piped: self.interface.has_stdin }
    }

    pub fn load(&self, sample: &Sample) -> Vec<CaseStep> {
        let is_piped = self.interface.has_stdin && sample.scale.is_none();
        let stream = if is_piped { ", from a stream that cannot seek" } else { "" };
        let game = Some(sample.state.without_snakes().into());
        let call = Call { game, ..Call::new(Function::Load, sample.about.clone() + stream) };
        vec![self.feed(&sample.state.text), CaseStep::Call(call)]
    }

    fn load_missing_file(&self) -> Vec<Vec<CaseStep>> {
        // Spring 2022 does not say what to do when a file is missing.
        if !self.interface.loads_by_name || self.interface.edition == CourseEdition::Sp22 {
            return vec![];
        }
        let call = Call::new(Function::Load, "the name of a file that does not exist");
        vec![vec![CaseStep::Call(Call { arguments: Arguments::MissingFile, ..call })]]
    }

    pub fn load_with_snakes(&self, sample: &Sample) -> Vec<CaseStep> {
        [self.load(sample), vec![initialize(sample)]].concat()
    }

    fn free_default(&self) -> Vec<CaseStep> {
        let maker = self.interface.name(Function::CreateDefault);
        let free = Call::new(Function::Free, format!("the game that {maker} returns"));
        vec![self.create(), CaseStep::Call(free)]
    }

    /// The game to free comes from the student's `load_board`, because the driver cannot know how
    /// the student's code divides a game into blocks.
    fn free_loaded(&self, sample: &Sample) -> Vec<Vec<CaseStep>> {
        let free = |made_by: &str| {
            let about = format!("the game that {made_by} of {}", sample.about);
            vec![CaseStep::Call(Call::new(Function::Free, about))]
        };
        let free_whole = free("load_board and initialize_snakes make");
        let mut step_lists = vec![[self.load_with_snakes(sample), free_whole].concat()];
        if !self.interface.loads_by_name {
            step_lists.push([self.load(sample), free("load_board makes")].concat());
        }
        step_lists
    }

    /// The case that frees a game of the driver's own, which has one block for each row.
    pub fn free_laid_out(&self, sample: &Sample) -> FunctionCase {
        let give = CaseStep::Give(Arc::clone(&sample.state), self.conventions.row_end);
        let steps = vec![give, CaseStep::Call(Call::new(Function::Free, &sample.about))];
        FunctionCase { sample: Some(sample.clone()), ..FunctionCase::new(Function::Free, steps) }
    }

    /// Lines from the shortest up, because a buffer may be one byte short at only one length.
    fn read_every_length(&self) -> Vec<CaseStep> {
        let mut text = Vec::new();
        for length in self.short_line_lengths() {
            let mut line = vec![b' '; length];
            line[0] = b'#';
            line[length - 1] = b'#';
            text.extend(line);
            text.push(b'\n');
        }
        self.read_lines(&text.into())
    }

    /// Reads each line of `text`, and then once more, at the end of the stream.
    fn read_lines(&self, text: &Arc<[u8]>) -> Vec<CaseStep> {
        let mut steps = vec![self.feed(text)];
        let mut lines = text.split_inclusive(|&byte| byte == b'\n').peekable();
        while let Some(line) = lines.next() {
            let more = if lines.peek().is_some() { ", with more lines after it" } else { "" };
            let about =
                format!("a line of {} and its newline{more}", count(line.len() - 1, "character"));
            let call = Call { text: Some(line.into()), ..Call::new(Function::ReadLine, about) };
            steps.push(CaseStep::Call(call));
        }
        steps.push(CaseStep::Call(Call::new(Function::ReadLine, "a stream that is at its end")));
        steps
    }
}

/// Whether `function` works on a board that has just been loaded.
fn finds_snakes(function: Function) -> bool {
    matches!(function, Function::Initialize | Function::FindHead)
}

/// The steps that make each call on its own game.
fn give_and_call(calls: Vec<(Arc<GameState>, Call)>, row_end: RowEnd) -> Vec<CaseStep> {
    let mut steps = Vec::new();
    for (before, call) in calls {
        steps.push(CaseStep::Give(before, row_end));
        steps.push(CaseStep::Call(call));
    }
    steps
}

fn initialize(sample: &Sample) -> CaseStep {
    let call = Call::new(Function::Initialize, &sample.about);
    CaseStep::Call(Call { value: Some(1), game: Some(Arc::clone(&sample.state)), ..call })
}

/// The steps in which `print_board` or `save_board` writes a board.
pub fn print(function: Function, sample: &Sample, row_end: RowEnd) -> Vec<CaseStep> {
    let text = Some(Arc::clone(&sample.state.text));
    let game = Some(Arc::clone(&sample.state));
    let call = Call { text, game, ..Call::new(function, &sample.about) };
    vec![CaseStep::Give(Arc::clone(&sample.state), row_end), CaseStep::Call(call)]
}
