//! Meshes, paths and crowds, tested on drawn and random floors.

mod crowds;
mod floors;
mod meshes;
mod neighbours;
mod paths;
