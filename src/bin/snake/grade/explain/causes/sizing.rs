//! How the size of a block was worked out. The causes in `sizes` rest on this.

use super::Scene;
use crate::grade::bug::{Subject, Symptom};
use crate::grade::course::GamePart;
use crate::grade::driver::record::Why;
use crate::grade::driver::trace::{Form, Outline, Probe, ProbeRole, Statement, StatementKind};
use crate::grade::explain::run::Moment;
use crate::grade::explain::run::misuse::Misuse;
use crate::memory_error::MemoryErrorKind::Overflow;

const ALLOCATORS: [&str; 3] = ["malloc", "calloc", "realloc"];

/// A block of the student's that is too small for what goes into it.
pub struct Sizing<'a> {
    pub bytes: u64,
    /// The size of each item, if it is known to be an array.
    pub item_size: Option<u64>,
    /// The indices of the statement that allocated it, and of those that fed that one's size.
    statements: Vec<usize>,
    /// Whether those only put constants together.
    pub is_constant: bool,
    outline: &'a Outline,
}

impl<'a> Sizing<'a> {
    pub fn of(scene: &Scene<'a>) -> Option<Self> {
        let outline = scene.run?.outline;
        let block = scene.symptom().block().filter(|_| scene.bug.kind() == Overflow.into())?;
        let place = scene.allocated_at().filter(|_| block.offset >= 0)?;
        // A pointer to the middle of a block lacks room however large that is.
        if block.offset > 0 && matches!(scene.symptom(), Symptom::TooSmall { .. }) {
            return None;
        }
        let allocates = |statement: &Statement| {
            statement.covers(&place.file, place.line) && statement.calls_any(&ALLOCATORS)
        };
        let allocation = outline.statements.iter().position(allocates)?;
        let mut sizing = Self {
            bytes: block.size as u64,
            item_size: item_size(scene),
            statements: vec![allocation],
            is_constant: true,
            outline,
        };
        sizing.follow(size_probes(outline.probes_of(allocation))?);
        Some(sizing)
    }

    /// Adds the statements that set the variables which `probes` read, and so on backwards.
    fn follow(&mut self, mut probes: Vec<&'a Probe>) {
        let outline = self.outline;
        let function = &outline.statements[self.statements[0]].function;
        while let Some(probe) = probes.pop() {
            if probe.role == ProbeRole::Result
                || probe.role == ProbeRole::Read && probe.form != Form::Variable
            {
                self.is_constant = false;
            }
            if probe.role != ProbeRole::Read || probe.form != Form::Variable {
                continue;
            }
            // Taking a variable's address is how it is changed, here or in another function.
            let is_a_change = |other: &&Probe| {
                other.text == probe.text
                    && matches!(other.role, ProbeRole::Write | ProbeRole::Address)
            };
            let is_global =
                outline.probes.iter().all(|other| !declares(outline, other, function, &probe.text));
            for change in outline.probes.iter().filter(is_a_change) {
                let statement = &outline.statements[change.statement];
                if statement.function != *function && !is_global {
                    continue;
                }
                let is_declared_here =
                    statement.kind == StatementKind::Declaration && change.role == ProbeRole::Write;
                self.is_constant &= is_declared_here;
                if !self.statements.contains(&change.statement) && !statement.calls_any(&ALLOCATORS)
                {
                    self.statements.push(change.statement);
                    probes.extend(outline.probes_of(change.statement));
                }
            }
        }
    }

    /// The one `sizeof` that went into the size, as it was last worked out.
    pub fn only_sizeof(&self, scene: &Scene<'a>) -> Option<Moment<'a>> {
        let probes = self.statements.iter().flat_map(|&id| self.outline.probes_of(id));
        let [only] = Vec::from_iter(probes.filter(|probe| probe.role == ProbeRole::Size))[..]
        else {
            return None;
        };
        let is_it =
            |moment: &&Moment<'_>| moment.probe.is_some_and(|probe| std::ptr::eq(probe, only));
        scene.run?.history.moments.iter().rfind(is_it).copied().filter(|moment| !moment.is_inside)
    }

    /// Whether a loop, or another function, has a `realloc` of something with the block's name.
    pub fn may_grow(&self) -> bool {
        let allocation = &self.outline.statements[self.statements[0]];
        let Some([name, _]) = allocation.tokens.windows(2).find(|pair| pair[1] == "=") else {
            return false;
        };
        self.outline.statements.iter().any(|other| {
            let can_repeat = !other.loops.is_empty() || other.function != allocation.function;
            can_repeat
                && other.calls_any(&["realloc"])
                && other.has(name)
                && !std::ptr::eq(other, allocation)
        })
    }

    pub fn has_sizeof(&self) -> bool {
        self.statements.iter().any(|&id| self.outline.statements[id].has("sizeof"))
    }
}

/// Whether `probe` is where `function` gets a local variable or a parameter with this `name`.
fn declares(outline: &Outline, probe: &Probe, function: &str, name: &str) -> bool {
    use StatementKind::{Declaration, Entry, LoopStep};
    let statement = &outline.statements[probe.statement];
    probe.text == name
        && matches!(probe.role, ProbeRole::Write | ProbeRole::Declare)
        && matches!(statement.kind, Declaration | Entry | LoopStep)
        && statement.function == function
}

/// Those of a statement's `probes` that lie in the size which it gives to an allocator.
fn size_probes(probes: &[Probe]) -> Option<Vec<&Probe>> {
    let is_allocator = |probe: &&Probe| matches!(&probe.form, Form::Call { name } if ALLOCATORS.contains(&&**name));
    let call = probes.iter().find(is_allocator)?;
    let packed = |text: &str| text.replace(' ', "");
    let is_old_block = |probe: &&Probe| {
        packed(&call.text).starts_with(&format!("realloc({},", packed(&probe.text)))
    };
    let inside = probes.iter().filter(|probe| call.span.contains(&probe.span.end));
    let old_block = inside.clone().filter(is_old_block).map(|probe| probe.span.end).min();
    Some(inside.filter(|probe| Some(probe.span.end) > old_block).collect())
}

fn item_size(scene: &Scene<'_>) -> Option<u64> {
    let run = scene.run?;
    match (&scene.misuse, scene.symptom()) {
        (Some(Misuse::Index { item, .. }), _) => Some(item.size),
        (Some(Misuse::FgetsSize { .. }), _) => Some(1),
        (_, Symptom::Stopped(Why::Access(_)))
            if scene.stopped()?.statement.calls_any(&["strcpy", "strcat"]) =>
        {
            Some(1)
        }
        (_, Symptom::TooSmall { subject: Subject::Part(GamePart::Board), .. }) => {
            run.trace.bytes_of(GamePart::Board).map(|bytes| bytes.end - bytes.start)
        }
        _ => None,
    }
}
