//! The sentence for each fault that shows before anything runs.

use crate::grade::bug::BuildFault;

const MAX_NAMED_FILES: usize = 3;

pub fn of_build(fault: &BuildFault) -> String {
    use BuildFault::*;
    match fault {
        Error { error, .. } | MissingHeader { error, .. } | NotC99(error) => {
            format!("this does not compile: {}", error.text)
        }
        CompilerStopped(excess) => format!("this does not compile: the compiler {excess}"),
        TooLarge { file, max_bytes } => format!(
            "with its includes and macros written out, {file} has more than the limit of {} MiB",
            max_bytes >> 20
        ),
        NoStructs { file, error: Some(_), .. } => {
            format!("{file} does not have the course's structs, so no game can be set up")
        }
        NoStructs { file, header, error: None } => format!(
            "{file} neither includes {header} nor has the course's structs, so no game can be set up"
        ),
        Undefined(name) | NotYetDefined(name) => {
            format!("this does not link: `{name}` is used, and defined nowhere")
        }
        NotExported(name) => format!(
            "this does not link: `{name}` is static or inline, which hides it from other files"
        ),
        InMathsLibrary(name) => format!("this does not link: `{name}` is in the maths library"),
        DefinedTwice { name, .. } => format!("this does not link: `{name}` is defined twice"),
        TruncatedPointer { name, .. } => {
            format!("`{name}` is not declared, so the pointer that it returns loses its top half")
        }
        ChangedFiles(files) => {
            let (named, others) = files.split_at(files.len().min(MAX_NAMED_FILES));
            let mut names = named.join(", ");
            if !others.is_empty() {
                names += &format!(" and {} more", others.len());
            }
            format!("the course allows no change to a given file: {names}")
        }
        NoFgets(name) => format!("the board is read with {name}, and the course requires fgets"),
    }
}
