//! CSV as spreadsheets open and save it.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use csv::{QuoteStyle, ReaderBuilder, WriterBuilder};
use encoding_rs::UTF_8;

use crate::os::bounded;
use crate::view::escape::printable;

const MAX_BYTES: u64 = 64 << 20;
const MAX_CELLS: usize = 10_000_000;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// The headings, and then the rows, each with a cell for every heading.
pub type Table = Vec<Vec<String>>;

/// The table in a file, without its blank rows. Commas, semicolons or tabs may separate the cells.
pub fn read(path: &Path) -> Result<Table> {
    let parsed = || {
        let (bytes, is_cut) = bounded::read(File::open(path)?, MAX_BYTES)?;
        ensure!(!is_cut, "it is larger than {} MiB", MAX_BYTES >> 20);
        let (text, _, is_damaged) = UTF_8.decode(&bytes);
        ensure!(
            !is_damaged && !text.contains('\0'),
            "it is not UTF-8 text; save it as \"CSV UTF-8\""
        );
        parse(&text)
    };
    parsed().with_context(|| format!("cannot read {}", path.display()))
}

fn parse(text: &str) -> Result<Table> {
    // The parser would take all the rows after it for one cell.
    ensure!(text.matches('"').count().is_multiple_of(2), "a quotation mark is not closed");
    let records = |delimiter: u8| {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let records = builder.from_reader(text.as_bytes()).into_records().flatten();
        records.filter(|record| !record.iter().all(is_blank))
    };
    let width_with = |delimiter: &u8| records(*delimiter).next().map_or(0, |record| record.len());
    // Of equals, the last one wins.
    let delimiter = b"\t;,".iter().copied().max_by_key(width_with).unwrap_or(b',');
    let width = width_with(&delimiter);
    let mut table = Table::new();
    for record in records(delimiter) {
        let fits = record.iter().skip(width).all(is_blank);
        ensure!(
            fits,
            "the row that starts with `{}` has more cells than the first, which must have the headings",
            &record[0]
        );
        let cells = (0..width).map(|column| record.get(column).unwrap_or_default().to_owned());
        table.push(cells.collect());
        ensure!(table.len() * width <= MAX_CELLS, "it has more than {MAX_CELLS} cells");
    }
    Ok(table)
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

/// A table of ours. Some spreadsheets split at `;`, so even text with no comma is quoted.
pub fn to_bytes(table: &Table) -> Result<Vec<u8>> {
    write(table, QuoteStyle::NonNumeric)
}

/// A site's table. Canvas cannot read a quotation mark right after a byte order mark.
pub fn to_plain_bytes(table: &Table) -> Result<Vec<u8>> {
    write(table, QuoteStyle::Necessary)
}

fn write(table: &Table, style: QuoteStyle) -> Result<Vec<u8>> {
    let mut writer = WriterBuilder::new().quote_style(style).from_writer(vec![]);
    table.iter().try_for_each(|row| writer.write_record(row))?;
    Ok(writer.into_inner()?)
}

/// `bytes` for a file. Without a byte order mark, Excel reads only ASCII rightly.
pub fn for_excel(bytes: Vec<u8>) -> Vec<u8> {
    if bytes.is_ascii() { bytes } else { [BYTE_ORDER_MARK, &bytes].concat() }
}

/// Changes `cell` so that no spreadsheet takes it for a formula. A negative number becomes text.
pub fn harmless(cell: &str) -> String {
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = if cell.trim_start().starts_with(FORMULA_STARTS) { "'" } else { "" };
    format!("{guard}{}", printable(cell))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_the_same_however_it_was_saved() {
        for text in [
            "id,name\n007,\"Lee, Ann\"\n8,\n",
            ";\r\nid;name\r\n\r\n007;Lee, Ann;;\r\n8\r\n ; \r\n",
            "id\tname\r007\tLee, Ann\r8\t",
        ] {
            assert_eq!(parse(text).unwrap(), [["id", "name"], ["007", "Lee, Ann"], ["8", ""]]);
        }
    }

    #[test]
    fn a_row_that_would_be_misread_is_refused() {
        let error = |text| parse(text).unwrap_err().to_string();
        assert!(error("id,name\n7,Lee, Ann\n").contains("`7` has more cells"));
        assert!(error("id,name\n7,\"Ann\n8,Bo\n").contains("not closed"));
    }
}
