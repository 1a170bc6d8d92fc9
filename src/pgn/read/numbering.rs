//! What a game's move numbers show. People mistype them and leave them stale, so they count only as evidence that moves
//! are missing: when they run ahead of the moves, and never come back.

/// A last number that is further ahead than this many plies, with none to bear it out, is taken for a slip.
const MAX_UNCONFIRMED_LEAD: i64 = 6;

#[derive(Default)]
pub(super) struct Numbering {
    /// Twice the number of a move, less the plies before it, is at most this while none is missing.
    ceiling: i64,
    /// Either side may then have moved first, which leaves a ply of play.
    is_set_up: bool,
    /// The last number, and how many plies came before it.
    last: Option<(u32, usize)>,
    gap: Option<Gap>,
}

/// Where the numbers last went ahead.
#[derive(Clone, Copy)]
struct Gap {
    line: u64,
    number: u32,
    is_borne_out: bool,
}

impl Numbering {
    pub(super) fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    /// Whether `number` follows from the last one, after this many plies.
    #[inline]
    pub(super) fn is_due(&self, number: u32, plies: usize, is_set_up: bool) -> bool {
        let (last, plies_then) = self.last.unwrap_or((if is_set_up { number } else { 1 }, 0));
        (last..=last.saturating_add((plies - plies_then).div_ceil(2) as u32)).contains(&number)
            || self.fits(number, plies)
    }

    fn lead(&self, number: u32, plies: usize) -> i64 {
        2 * i64::from(number) - plies as i64 - self.ceiling
    }

    fn fits(&self, number: u32, plies: usize) -> bool {
        (-1 - i64::from(self.is_set_up)..=0).contains(&self.lead(number, plies))
    }

    /// Sets where the numbers start: at 1, or in a set-up position at the first that is given or at its FEN's.
    pub(super) fn begin(&mut self, number: u32, plies: usize, fen: Option<&str>) {
        self.is_set_up = fen.is_some();
        self.ceiling = fen.map_or(2, |fen| {
            let fullmoves: u32 = fen.split_whitespace().nth(5).and_then(|field| field.parse().ok()).unwrap_or(1);
            (2 * i64::from(number) - plies as i64).max(2 * i64::from(fullmoves)) + 1
        });
    }

    #[inline]
    pub(super) fn note(&mut self, number: u32, plies: usize, line: u64) {
        let lead = self.lead(number, plies);
        self.gap = match self.gap {
            _ if lead <= 0 => None,
            Some(gap) => Some(Gap { is_borne_out: true, ..gap }),
            None => Some(Gap { line, number, is_borne_out: lead <= MAX_UNCONFIRMED_LEAD }),
        };
        self.last = Some((number, plies));
    }

    /// Whether the last number was just what the moves before it make it.
    pub(super) fn is_in_step(&self) -> bool {
        self.last.is_none_or(|(number, plies)| self.fits(number, plies))
    }

    /// The line and the number before which moves are missing, if any are.
    pub(super) fn missing(&self) -> Option<(u64, u32)> {
        self.gap.filter(|gap| gap.is_borne_out).map(|gap| (gap.line, gap.number))
    }
}
