//! Quantities as people type them.

use std::time::Duration;

use snake::Position;

/// Parses a number of bytes such as `4096`, `500M`, `1.5GiB` or `2GB`.
///
/// `kB`, `MB`, `GB` and `TB` are powers of 1000. The other spellings are powers of 1024.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let mistake = || "expected a size such as 4096, 500M or 16GiB".to_owned();
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let factor = match unit.as_bytes() {
        [] | [b'b'] => 1.0,
        [prefix, suffix @ ..] => {
            let power = b"kmgt".iter().position(|known| known == prefix).ok_or_else(mistake)?;
            let base: f64 = match suffix {
                b"b" => 1000.0,
                b"" | b"i" | b"ib" => 1024.0,
                _ => return Err(mistake()),
            };
            base.powi(power as i32 + 1)
        }
    };
    match number.trim().parse::<f64>() {
        Ok(number) if number >= 0.0 => Ok((number * factor) as u64),
        _ => Err(mistake()),
    }
}

/// Parses a number of seconds such as `2`, `0.5` or `3s`.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "expected a number of seconds, such as 2 or 0.25".to_owned())
}

/// Parses `ROW,COL`, with or without the brackets and the space that messages print.
pub fn parse_position(text: &str) -> Result<Position, String> {
    let parse = || {
        let (row, column) = text.trim().trim_matches(['(', ')']).split_once(',')?;
        Some(Position::new(row.trim().parse().ok()?, column.trim().parse().ok()?))
    };
    parse().ok_or_else(|| "expected ROW,COL counted from 0, such as 2,40".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_have_binary_and_decimal_units() {
        assert_eq!(parse_size("4096"), Ok(4096));
        assert_eq!(parse_size("2k"), Ok(2048));
        assert_eq!(parse_size("1.5 GiB"), Ok(3 << 29));
        assert_eq!(parse_size("2MB"), Ok(2_000_000));
        for mistake in ["", "G", "-1", "3 apples", "nan", "1e3", "5Mx"] {
            assert!(parse_size(mistake).is_err(), "{mistake}");
        }
    }
}
