//! Brains that are edited in the page.

use std::path::PathBuf;

use bevy_app::App;
use bevy_asset::io::AssetSourceId;
use bevy_asset::io::file::FileAssetReader;
use bevy_asset::{AssetPlugin, AssetServer, Assets};
use bevy_ecs::prelude::*;

use super::Inspector;
use crate::BrainAsset;
use crate::library::Library;
use crate::words::Words;

/// Where the files of the default asset source are.
#[derive(Resource)]
pub(super) struct AssetFolder(PathBuf);

pub(super) fn note_asset_folder(app: &mut App) {
    let plugins = app.get_added_plugins::<AssetPlugin>();
    let folder = plugins.first().map_or("assets", |plugin| &plugin.file_path);
    app.insert_resource(AssetFolder(FileAssetReader::get_base_path().join(folder)));
}

/// An edit replaces the asset, and so reaches the minds as a saved file does.
pub(super) fn apply(
    inspector: Res<Inspector>,
    words: Res<Words>,
    library: Res<Library>,
    mut assets: ResMut<Assets<BrainAsset>>,
) {
    inspector.probe.apply_edits(|edit| {
        let edited = BrainAsset { name: edit.name.clone(), brain: edit.brain.clone() };
        if let Err(error) = words.bind(&edited) {
            let lines: Vec<_> = error.diagnostics().iter().map(|mistake| mistake.one_line()).collect();
            return Err(lines.join("\n"));
        }
        let mut outcome = Err(format!("the game no longer has {}", edit.name));
        for bound in library.all().filter(|bound| bound.asset.name == edit.name) {
            if let Some(mut asset) = assets.get_mut(bound.id) {
                *asset = edited.clone();
                outcome = Ok(());
            }
        }
        outcome
    });
}

/// Tells the probe which file each brain came from, so that the page can save to it.
pub(super) fn name_files(
    inspector: Res<Inspector>,
    library: Res<Library>,
    server: Res<AssetServer>,
    folder: Res<AssetFolder>,
    mut last_serial: Local<u64>,
) {
    for bound in library.all().filter(|bound| bound.serial > *last_serial) {
        let Some(path) = server.get_path(bound.id) else { continue };
        let file = folder.0.join(path.path());
        // A game may have replaced the default source with one that is not this folder.
        if *path.source() == AssetSourceId::Default && file.is_file() {
            inspector.probe.set_brain_file(bound.asset.name(), file);
        }
    }
    *last_serial = library.last_serial;
}
