//! How thoroughly a position is searched.

/// The last plies of a midgame search have routines of their own.
pub const LEAF_DEPTH: u8 = 2;

/// How sure ProbCut must be before it prunes. The highest level prunes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Confidence(pub u8);

impl Confidence {
    pub const MIDGAME: Self = Self(0);
    pub const CERTAIN: Self = Self(3);

    /// The margin that a cut needs, in sixteenths of the shallow search's standard error.
    #[inline(always)]
    pub fn margin(self) -> Option<i32> {
        [19, 28, 42].get(usize::from(self.0)).copied()
    }
}

/// A depth never exceeds the empty squares. As a pass costs none, a search whose depth equals them
/// at the root does so in every node: it is *solving*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draft {
    pub depth: u8,
    pub confidence: Confidence,
}

impl Draft {
    pub const fn midgame(depth: u8) -> Self {
        Self { depth, confidence: Confidence::MIDGAME }
    }

    pub const fn exact(empties: u8) -> Self {
        Self { depth: empties, confidence: Confidence::CERTAIN }
    }

    #[inline(always)]
    pub const fn for_child(self) -> Self {
        Self { depth: self.depth - 1, ..self }
    }

    /// Whether a result of this draft may stand in for one of `wanted`.
    #[inline(always)]
    pub fn covers(self, wanted: Self) -> bool {
        self.depth >= wanted.depth && self.confidence >= wanted.confidence
    }
}
