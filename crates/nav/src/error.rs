//! Why a change or an order was refused.

use crate::mesh::MeshError;

/// Why a [`NavWorld`](crate::NavWorld) or a [`Crowd`](crate::Crowd) refused something. It is then as it was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NavError {
    /// What the handle stood for has been removed.
    #[error("the handle is stale: what it stood for has been removed")]
    Stale,
    /// A number is NaN or infinite.
    #[error("a number is not finite")]
    NotFinite,
    /// A link's cost or a body's radius is less than 0.
    #[error("a cost or a radius is less than 0")]
    NegativeNumber,
    /// An obstacle's points lie on one line.
    #[error("the obstacle has no area: give three or more points that are not on one line")]
    NoArea,
    /// The storey has no mesh, or none of exactly the traveller's radius.
    #[error("the storey has no mesh, or none for this radius: add one with `NavWorld::add_mesh`")]
    NoMesh,
    /// The storey has a mesh of that radius already.
    #[error("the storey has a mesh for this radius already")]
    DuplicateMesh,
    /// The walker fits nowhere on the storey.
    #[error("there is no floor on the storey where the walker fits")]
    NoFloor,
    /// The walker was told to enter or leave a link, but has not come to one.
    #[error("the walker has not come to a link")]
    NotAtLink,
    /// An obstacle could not be cut into a mesh.
    #[error(transparent)]
    Mesh(#[from] MeshError),
}
