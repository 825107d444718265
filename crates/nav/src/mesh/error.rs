//! Why a mesh could not be built.

/// Each crossing of a floor's own edges can become a corner of its mesh, at about a kilobyte.
pub(super) const MOST_CROSSINGS: u64 = 400_000;

/// Why a mesh could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A coordinate is NaN or infinite.
    #[error("a coordinate is not a finite number")]
    NotFinite,
    /// The radius is negative, NaN or infinite.
    #[error("the radius must be a finite number, 0 or more")]
    BadRadius,
    /// Rounding left two outlines crossing.
    #[error("the outlines cross too finely to be told apart")]
    Tangled,
    /// The edges of the polygons cross more than about 400,000 times.
    #[error("the edges of the polygons cross each other more than {} times", MOST_CROSSINGS)]
    TooManyCrossings,
    /// The edges of the polygons lie along each other millions of times.
    #[error("the edges of the polygons touch or overlap millions of times: merge those that overlap")]
    TooManyOverlaps,
    /// Millions of pairs of edges are within an agent's width of each other.
    #[error("the walls have too much detail that is finer than an agent: raise the scale, or simplify them")]
    TooFine,
}
