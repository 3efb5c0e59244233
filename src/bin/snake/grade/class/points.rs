//! Scores that add up exactly.

use std::fmt;
use std::iter::Sum;

use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};

/// A number of points, kept in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    pub fn nearest(points: f64) -> Self {
        // `round` would link the system's maths library.
        Self((points * 100.0 + 0.5) as u64)
    }

    /// The part of these points that `share`, from 0 to 1, earns.
    pub fn times(self, share: f64) -> Self {
        Self::nearest(self.as_f64() * share)
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_exact = |&number: &f64| number <= 1e6 && Self::nearest(number).as_f64() == number;
        let points = f64::deserialize(deserializer).ok().filter(is_exact).map(Self::nearest);
        let mistake = "points are a number from 0 to 1000000, with at most two decimals";
        points.ok_or_else(|| D::Error::custom(mistake))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.as_f64())
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hundredths_add_up_and_print_without_noise() {
        let total: Points = [0.1, 0.2, 0.29].into_iter().map(Points::nearest).sum();
        assert_eq!(total.to_string(), "0.59");
        assert_eq!(Points::nearest(10.0).times(2.0 / 3.0).to_string(), "6.67");
        assert_eq!(Points::nearest(10.0).to_string(), "10");
    }
}
