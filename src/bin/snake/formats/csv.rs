//! CSV that is safe to open in a spreadsheet.

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};

use crate::view::escape::printable;

pub fn to_bytes(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    // Some spreadsheets split at `;`, so even text with no comma is quoted.
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(vec![]);
    for row in rows {
        writer.write_record(row.iter().map(|cell| harmless(cell)))?;
    }
    Ok(writer.into_inner()?)
}

/// Changes `cell` so that no spreadsheet takes it for a formula. A negative number becomes text.
fn harmless(cell: &str) -> String {
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = if cell.trim_start().starts_with(FORMULA_STARTS) { "'" } else { "" };
    format!("{guard}{}", printable(cell))
}
