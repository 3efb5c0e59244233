//! What the columns of a roster are for.
//!
//! | roster | known by | the score goes to |
//! |---|---|---|
//! | Canvas's gradebook | `ID` and `SIS Login ID` | an assignment: `Project 1 (4411)` |
//! | Moodle's worksheet | `Identifier` | `Grade` |
//! | any other | an id or an email | `score`, `grade` or `points`, or else a new column |

use anyhow::{Result, bail};

use crate::formats::csv::Table;
use crate::grade::class::student::words;
use crate::view::diagnostic::Diagnostic;

/// These headings are in the form that [`plain`] gives.
const KEYS: [&str; 14] = [
    "id",
    "sid",
    "studentid",
    "studentnumber",
    "idnumber",
    "userid",
    "sisuserid",
    "sisloginid",
    "login",
    "username",
    "email",
    "emailaddress",
    "studentemail",
    "mail",
];
const SCORES: [&str; 3] = ["score", "grade", "points"];
const NEW_COLUMN: &str = "score";

pub struct Layout {
    /// The columns of ids and emails.
    pub keys: Vec<usize>,
    /// In Canvas's gradebook, the column of Canvas's own numbers, which is not among `keys`.
    pub canvas_id: Option<usize>,
    /// In Moodle's worksheet, the column of the groups' names.
    pub group: Option<usize>,
    pub score: usize,
    /// The most that the site takes there, if the roster says.
    pub most: Option<f64>,
    /// The first student's row.
    pub first_row: usize,
}

impl Layout {
    /// `table` has a row at least. It gets a column for the score if it needs one. `named` is the
    /// heading of that column, if the grader has said.
    pub fn of(table: &mut Table, named: Option<&str>) -> Result<Self> {
        let headings = Vec::from_iter(table[0].iter().map(|heading| plain(heading)));
        let column = |name: &str| headings.iter().position(|heading| heading == name);
        let among = |names: &[&str]| {
            Vec::from_iter((0..headings.len()).filter(|&at| names.contains(&&*headings[at])))
        };
        // A grader who may not see the SIS columns gets an export without them.
        let has_assignments = table[0].iter().any(|heading| has_number(heading));
        let is_canvas =
            column("sisloginid").is_some() || column("section").is_some() && has_assignments;
        let canvas_id = column("id").filter(|_| is_canvas);
        let mut keys = among(&KEYS);
        keys.retain(|&key| Some(key) != canvas_id);
        // Canvas has rows about the assignments first, such as `Points Possible`.
        let lacks_id = |row: &&Vec<String>| canvas_id.is_some_and(|id| row[id].trim().is_empty());
        let first_row = 1 + table[1..].iter().take_while(lacks_id).count();
        let is_points = |row: &&Vec<String>| row.iter().any(|cell| plain(cell) == "pointspossible");
        let points = table[1..first_row].iter().find(is_points).cloned();

        let candidates = if canvas_id.is_some() {
            let is_read_only =
                |at: usize| points.as_ref().is_some_and(|row| plain(&row[at]) == "readonly");
            let is_assignment = |&at: &usize| has_number(&table[0][at]) && !is_read_only(at);
            Vec::from_iter((0..headings.len()).filter(is_assignment))
        } else {
            among(&SCORES)
        };
        let score = match (named, &candidates[..]) {
            (Some(name), _) => named_column(&table[0], name)?,
            (None, &[only]) => only,
            (None, []) if canvas_id.is_none() => {
                table.iter_mut().for_each(|row| row.push(String::new()));
                table[0][headings.len()] = NEW_COLUMN.to_owned();
                headings.len()
            }
            (None, []) => bail!("the roster has no assignment; publish one, and export it again"),
            (None, several) => bail!(which(&table[0], several, "it has several assignments")),
        };
        if keys.contains(&score) || Some(score) == canvas_id {
            bail!(
                "the roster's column `{}` says who a student is, so it cannot take scores",
                table[0][score]
            );
        } else if column("identifier").and(column("scale")).is_some() {
            bail!("the assignment is graded on a scale; set it to points, and export it again");
        }
        let of_moodle = column("maximumgrade").and_then(|at| table.get(1)?.get(at));
        let of_blackboard = table[0][score].split_once("[Total Pts: ");
        let of_blackboard = of_blackboard.and_then(|(_, rest)| rest.split([' ', ']']).next());
        let in_a_cell = points.as_ref().map(|row| &row[score]).or(of_moodle);
        let most = in_a_cell.map(String::as_str).or(of_blackboard).and_then(number);
        Ok(Self { keys, canvas_id, group: column("group"), score, most, first_row })
    }
}

/// Some sites write a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok()
}

/// A heading in lower case, with only its letters and digits.
fn plain(heading: &str) -> String {
    words(heading).concat()
}

/// Whether a heading ends as in `Project 1 (4411)`.
fn has_number(heading: &str) -> bool {
    let number = heading.trim().strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    number.is_some_and(|(_, number)| number.parse::<u64>().is_ok())
}

/// The column whose heading is `name`, with or without what a site adds in brackets.
fn named_column(headings: &[String], name: &str) -> Result<usize> {
    let name = name.trim().to_lowercase();
    let endings = Vec::from_iter(
        headings
            .iter()
            .map(|heading| heading.trim().to_lowercase().strip_prefix(&name).map(String::from)),
    );
    let ending_in = |fits: fn(&str) -> bool| {
        Vec::from_iter((0..endings.len()).filter(|&at| endings[at].as_deref().is_some_and(fits)))
    };
    let mut found = ending_in(str::is_empty);
    if found.is_empty() {
        found = ending_in(|ending| ending.starts_with(" (") || ending.starts_with(" ["));
    }
    match found[..] {
        [only] => Ok(only),
        [] => {
            let all = Vec::from_iter(0..headings.len());
            bail!(which(headings, &all, &format!("its first row has no heading `{name}`")))
        }
        _ => bail!(which(headings, &found, &format!("`{name}` fits several of its columns"))),
    }
}

fn which(headings: &[String], columns: &[usize], trouble: &str) -> Diagnostic {
    let names = Vec::from_iter(columns.iter().map(|&at| headings[at].as_str()));
    Diagnostic::error(format!("cannot fill in the roster: {trouble}"))
        .note(names.join("; "))
        .help("name one of these with --column")
}
