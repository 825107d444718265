//! A mind that was handed in as a file or a folder. It is read once, so that a change to it cannot mix two versions.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use hivestate_sim::{Bot, GameEntry, InputError, Launcher, Source};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use walkdir::WalkDir;

use super::BotOptions;
use super::program::Program;
use crate::file_kinds::{has_extension, is_script};
use crate::files::windows_forbids;

const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 32 << 20;
/// What editors, archivers and interpreters leave about.
const LITTER: [&str; 5] = ["__pycache__", "__MACOSX", "venv", "Thumbs.db", "desktop.ini"];
/// The name of a bot that is an executable.
pub(crate) const PROGRAM: &str = if cfg!(windows) { "bot.exe" } else { "bot" };
const KINDS: &str = "a .brain, .py, .js or .mjs file";

/// All of a mind, so that it can be played on another machine.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) enum Submission {
    Brain(Source),
    Bot(String, Arc<Bundle>),
    /// With a hash of the program that it is part of. Its name alone would not show that its code has changed.
    Rust(Source, u64),
}

/// Why a submission cannot be read.
pub(crate) enum Unloadable {
    Brain(InputError),
    Other(String),
}

impl Unloadable {
    pub fn not_a_mind() -> Self {
        Self::Other(format!("it is not {KINDS}, or a folder with one"))
    }

    /// As an error about the mind of this name.
    pub fn about(self, name: &str) -> InputError {
        match self {
            Self::Brain(error) => error,
            Self::Other(cause) => InputError::new(format!("cannot load {name}: {cause}")).in_file(name),
        }
    }
}

/// A bot's files. Each match gets a fresh copy, so none can leave anything for the next.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Bundle {
    main: PathBuf,
    files: Vec<(PathBuf, ByteBuf)>,
    options: BotOptions,
}

impl Submission {
    pub fn read(game: &GameEntry, path: &Path, name: &str, options: BotOptions) -> Result<Self, Unloadable> {
        let main = if path.is_dir() { main_file(path).map_err(Unloadable::Other)? } else { path.into() };
        if main == path && !is_mind(path) {
            return Err(Unloadable::not_a_mind());
        }
        if has_extension(&main, "brain") {
            return Self::read_brain(game, &main, name).map_err(Unloadable::Brain);
        }
        let bundle = Bundle::read(path, &main, options).map_err(Unloadable::Other)?;
        Ok(Self::Bot(name.into(), Arc::new(bundle)))
    }

    /// A bot of these files, each with the place to read it from and its path in the bot's folder.
    #[cfg(feature = "tournaments")]
    pub fn bot(
        name: &str,
        main: PathBuf,
        files: Vec<(PathBuf, PathBuf)>,
        options: BotOptions,
    ) -> Result<Self, Unloadable> {
        if files.len() > MOST_FILES {
            return Err(Unloadable::Other(format!("it has more than {MOST_FILES} files")));
        }
        let files = read_all(files).map_err(Unloadable::Other)?;
        Ok(Self::Bot(name.into(), Arc::new(Bundle { main, files, options })))
    }

    fn read_brain(game: &GameEntry, file: &Path, name: &str) -> Result<Self, InputError> {
        let source = Source::read(file)?;
        game.compile(&source)?;
        Ok(Self::Brain(Source::new(name, source.text())))
    }

    /// A sandbox that is missing where the match is played is no fault of the bot's.
    pub fn check_machine(&self) -> Result<(), InputError> {
        if let Self::Bot(_, bundle) = self { bundle.options.check() } else { Ok(()) }
    }

    pub fn source(&self) -> Source {
        match self {
            Self::Brain(source) | Self::Rust(source, _) => source.clone(),
            Self::Bot(name, bundle) => Source::bot(name, Some(bundle.clone())),
        }
    }
}

impl Launcher for Bundle {
    fn launch(&self) -> Result<Box<dyn Bot>, String> {
        let not_copied = |error: io::Error| format!("its files could not be copied: {error}");
        let folder = tempfile::Builder::new().prefix("hivestate-").tempdir().map_err(not_copied)?;
        self.unpack(folder.path()).map_err(not_copied)?;
        Program::from_file(&folder.path().join(&self.main), self.options)?.launch_in(folder)
    }
}

impl Bundle {
    /// `path` is the file `main` itself, or a folder that it lies in.
    fn read(path: &Path, main: &Path, options: BotOptions) -> Result<Self, String> {
        let main_name = PathBuf::from(main.file_name().unwrap_or_default());
        let files = if main == path {
            vec![(main.into(), main_name.clone())]
        } else {
            walk(main.parent().unwrap_or(path))?
        };
        Ok(Self { main: main_name, files: read_all(files)?, options })
    }

    /// A hash of its files. What it is held to is no part of that.
    #[cfg(feature = "tournaments")]
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        for (name, bytes) in &self.files {
            hasher.update(name.as_os_str().as_encoded_bytes());
            hasher.update(&(bytes.len() as u64).to_le_bytes());
            hasher.update(bytes);
        }
        hasher.digest()
    }

    fn unpack(&self, folder: &Path) -> io::Result<()> {
        for (name, bytes) in &self.files {
            if !name.components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(io::Error::other(format!("{} lies outside its folder", name.display())));
            }
            if cfg!(windows) && name.iter().any(|part| windows_forbids(&part.to_string_lossy())) {
                return Err(io::Error::other(format!("Windows allows no file called {}", name.display())));
            }
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, bytes)?;
        }
        #[cfg(unix)]
        for private in [folder, &folder.join(&self.main)] {
            fs::set_permissions(private, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        }
        Ok(())
    }
}

pub(crate) fn contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !is_litter(path));
    paths.sort();
    Ok(paths)
}

/// The only mind in a folder, or the one called `bot` or `main`. A [`PROGRAM`] is one too.
pub(crate) fn main_file(folder: &Path) -> Result<PathBuf, String> {
    let mut minds = contents(folder).map_err(|error| error.to_string())?;
    // Unpacking an archive often gives a folder in a folder.
    if let [only] = &minds[..]
        && only.is_dir()
        && !only.is_symlink()
    {
        return main_file(only);
    }
    minds.retain(|path| !path.is_symlink() && (is_mind(path) || path.is_file() && path.ends_with(PROGRAM)));
    let has_several = minds.len() > 1;
    if has_several {
        minds.retain(|path| {
            let stem = path.file_stem().unwrap_or_default();
            stem.eq_ignore_ascii_case("bot") || stem.eq_ignore_ascii_case("main")
        });
    }
    match <[_; 1]>::try_from(minds) {
        Ok([main]) => Ok(main),
        Err(_) if has_several => {
            Err("the folder has several minds: call just one of them `bot` or `main`".into())
        }
        Err(_) => Err(format!("the folder has neither {KINDS} nor a program called `{PROGRAM}`")),
    }
}

/// Each file with its path inside the folder. A link could lead to anybody's files, and is passed over.
fn walk(folder: &Path) -> Result<Vec<(PathBuf, PathBuf)>, String> {
    let mut files = Vec::new();
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.path())) {
        let entry = entry.map_err(|error| error.to_string())?;
        let inside = with_slashes(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        if entry.file_type().is_file() {
            files.push((entry.into_path(), inside));
        }
        if files.len() > MOST_FILES {
            return Err(format!("it has more than {MOST_FILES} files"));
        }
    }
    Ok(files)
}

/// A bundle's paths are hashed, and may be unpacked on another system, so they are the same on all.
fn with_slashes(path: &Path) -> PathBuf {
    let parts: Vec<_> = path.iter().collect();
    parts.join(OsStr::new("/")).into()
}

fn read_all(files: Vec<(PathBuf, PathBuf)>) -> Result<Vec<(PathBuf, ByteBuf)>, String> {
    let mut room = MOST_BYTES;
    let mut contents = Vec::new();
    for (path, inside) in files {
        let mut bytes = Vec::new();
        let size = File::open(&path).and_then(|file| file.take(room + 1).read_to_end(&mut bytes));
        let size = size.map_err(|error| format!("cannot read {}: {error}", inside.display()))?;
        room = room
            .checked_sub(size as u64)
            .ok_or(format!("its files have more than {} MiB", MOST_BYTES >> 20))?;
        contents.push((inside, bytes.into()));
    }
    Ok(contents)
}

pub(crate) fn is_mind(path: &Path) -> bool {
    path.is_file() && (is_script(path) || has_extension(path, "brain"))
}

pub(crate) fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || LITTER.contains(&&*name)
}
