//! A brain as an asset.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use hivestate_brain::Brain;
use hivestate_sim::{InputError, Source};

/// A compiled brain, from a `.brain` file or from a string.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BrainAsset {
    pub(crate) name: String,
    pub(crate) brain: Brain,
}

impl BrainAsset {
    /// Compiles a brain. The name stands where a file's would, in errors and in the inspector.
    pub fn from_text(name: &str, text: &str) -> Result<Self, InputError> {
        Self::compile(&Source::new(name, text))
    }

    fn compile(source: &Source) -> Result<Self, InputError> {
        let brain =
            Brain::compile(source.text()).map_err(|problems| InputError::in_brain(source, &problems))?;
        Ok(Self { name: source.name().into(), brain })
    }

    /// Its asset path, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The compiled brain, which can list its states and check itself.
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// Whether the two come from one compilation.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        std::ptr::eq(self.brain.vocabulary(), other.brain.vocabulary())
    }

    /// Its text, for errors that quote it.
    pub(crate) fn source(&self) -> Source {
        Source::new(&self.name, self.brain.text())
    }
}

#[derive(TypePath)]
pub(crate) struct BrainLoader;

impl AssetLoader for BrainLoader {
    type Asset = BrainAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<BrainAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let source = Source::from_bytes(&context.path().to_string(), &bytes)?;
        Ok(BrainAsset::compile(&source)?)
    }

    fn extensions(&self) -> &[&str] {
        &["brain"]
    }
}
