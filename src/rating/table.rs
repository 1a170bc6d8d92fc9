//! One person's typical ratings across pools. `data/README.md` credits the survey behind `ratings.csv`.

use std::sync::LazyLock;

use super::Pool;

/// In the order of the pools, each with a row for each level of player. Every rated hint converts a rating.
static COLUMNS: LazyLock<Vec<Vec<Option<i32>>>> = LazyLock::new(|| Pool::all().map(read_column).collect());

/// A pool that the survey lacks has its neighbour's column.
fn read_column(pool: Pool) -> Vec<Option<i32>> {
    let surveyed = match pool {
        Pool::LichessUltraBullet => Pool::LichessBullet,
        Pool::LichessDaily => Pool::LichessClassical,
        Pool::ChesscomDaily => Pool::ChesscomRapid,
        other => other,
    };
    let rows: Vec<Vec<&str>> = include_str!("ratings.csv").lines().map(|row| row.split(',').collect()).collect();
    let index = rows[0].iter().position(|heading| heading.split('_').eq(surveyed.name().split('-')));
    rows[1..].iter().map(|row| row[index?].parse().ok()).collect()
}

fn column(pool: Pool) -> impl Iterator<Item = Option<i32>> {
    COLUMNS[pool as usize].iter().copied()
}

/// Between two rows it is interpolated. Beyond the table, the pools stay as far apart as in the nearest row.
pub(super) fn convert(points: u16, from: Pool, to: Pool) -> u16 {
    let points = i32::from(points);
    let rows = || column(from).zip(column(to)).filter_map(|(from, to)| from.zip(to));
    let below = rows().take_while(|&(from, _)| from <= points).last();
    let converted = match (below, rows().find(|&(from, _)| from > points)) {
        (Some((low, low_to)), Some((high, high_to))) => {
            low_to + ((high_to - low_to) * (points - low) + (high - low) / 2) / (high - low)
        }
        (below, above) => below.or(above).map_or(points, |(from, to)| points + to - from),
    };
    if from == to { points as u16 } else { converted.clamp(100, u16::MAX.into()) as u16 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_is_read_off_the_table_between_its_rows_and_beyond_them() {
        let blitz = |points, pool| convert(points, pool, Pool::LichessBlitz);
        assert_eq!([1000, 1050, 300].map(|points| blitz(points, Pool::ChesscomBlitz)), [1425, 1458, 890]);
        assert_eq!([1780, 1500, 2700].map(|points| blitz(points, Pool::Fide)), [1820, 1330, 2960]);
        assert_eq!(convert(1255, Pool::ChesscomRapid, Pool::LichessRapid), 1615);
    }

    #[test]
    fn every_pool_has_a_column_that_rises() {
        for pool in Pool::all() {
            let ratings: Vec<i32> = column(pool).flatten().collect();
            assert!(ratings.len() >= 20 && ratings.is_sorted_by(|low, high| low < high), "{pool}");
        }
    }
}
