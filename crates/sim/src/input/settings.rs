//! A game's numbers, each with a name, a default, a range and a sentence.

use std::ops::RangeInclusive;

use toml::de::{DeTable, DeValue};

use super::error::unknown_name;
use super::{InputError, Source};

/// Declares a game's settings: a struct with public fields, its `Default`, and [`Settings`].
///
/// ```
/// hivestate_sim::settings! {
///     /// The numbers of tag.
///     pub struct TagSettings {
///         /// Units a second.
///         speed: f32 = 5.0, in 0.1..=50.0;
///         /// Whether the one just tagged may tag back.
///         tag_backs: bool = false;
///     }
/// }
/// assert_eq!(TagSettings::default().speed, 5.0);
/// ```
#[macro_export]
macro_rules! settings {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[doc = $about:literal])+ $field:ident: $ty:ty = $default:expr $(, in $range:expr)?;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        $visibility struct $name {
            $($(#[doc = $about])+ pub $field: $ty,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::Settings for $name {
            fn describe() -> Vec<$crate::Setting> {
                vec![$($crate::Setting::new::<$ty>(
                    stringify!($field), concat!($($about),+), $default, None$(.or(Some($range)))?,
                ),)*]
            }

            fn values(&self) -> Vec<(&'static str, String)> {
                vec![$((stringify!($field), $crate::SettingValue::spell(&self.$field)),)*]
            }

            fn set(&mut self, name: &str, text: &str) -> Option<()> {
                match name {
                    $(stringify!($field) => {
                        self.$field = <$ty as $crate::SettingValue>::parse(text)$(.filter(|value| ($range).contains(value)))??;
                    })*
                    _ => return None,
                }
                Some(())
            }
        }
    };
}

/// A game's settings. [`settings!`] implements it.
pub trait Settings: Clone + Default {
    /// Every setting.
    fn describe() -> Vec<Setting>;

    /// Each name with its value, as a user would write it.
    fn values(&self) -> Vec<(&'static str, String)>;

    /// Changes one, or gives `None` if there is no such setting or it cannot have that value.
    fn set(&mut self, name: &str, text: &str) -> Option<()>;
}

/// A type that a setting can have.
pub trait SettingValue: Sized {
    /// The values that it can have, as in "a number".
    const EXPECTED: &str;

    /// Reads a value as a user writes it.
    fn parse(text: &str) -> Option<Self>;

    /// Writes a value as a user would.
    fn spell(&self) -> String;
}

macro_rules! plain_setting_values {
    ($($ty:ty: $expected:literal),*) => {$(
        impl SettingValue for $ty {
            const EXPECTED: &str = $expected;

            fn parse(text: &str) -> Option<Self> {
                // Spreadsheets write a whole number as 5.0, and true as TRUE.
                text.strip_suffix(".0").unwrap_or(text).to_lowercase().parse().ok()
            }

            fn spell(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

plain_setting_values!(f32: "a number", u32: "a whole number", bool: "true or false");

/// The description of one setting.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name.
    pub name: &'static str,
    /// A sentence about it.
    pub about: &'static str,
    /// Its default, as a user would write it.
    pub default: String,
    /// The values that it can have, as in "a number from 0 to 1".
    pub allowed: String,
}

impl Setting {
    // It is public only because `settings!` calls it from the crate that uses the macro.
    #[doc(hidden)]
    pub fn new<T: SettingValue>(
        name: &'static str,
        about: &'static str,
        default: T,
        range: Option<RangeInclusive<T>>,
    ) -> Self {
        let range = range.map(|range| format!(" from {} to {}", range.start().spell(), range.end().spell()));
        let allowed = format!("{}{}", T::EXPECTED, range.unwrap_or_default());
        Self { name, about: about.trim(), default: default.spell(), allowed }
    }
}

/// The defaults, changed by TOML files and then by `KEY=VALUE` pairs.
pub(super) fn load<'a, S: Settings>(
    files: impl Iterator<Item = &'a Source>,
    pairs: &[String],
) -> Result<S, InputError> {
    let mut settings = S::default();
    for file in files {
        apply_file(&mut settings, file)?;
    }
    for pair in pairs {
        let fail = |cause: String| InputError::new(format!("in `{pair}`: {cause}"));
        let (name, text) = pair.split_once('=').ok_or_else(|| fail("write a setting as KEY=VALUE".into()))?;
        let unquoted = text.trim().trim_matches(['"', '\'']);
        apply(&mut settings, name.trim(), unquoted).map_err(fail)?;
    }
    Ok(settings)
}

/// Finds the mistake in one `KEY=VALUE` pair.
pub(crate) fn check_setting<S: Settings>(pair: &str) -> Result<(), InputError> {
    load::<S>(std::iter::empty(), &[pair.into()]).map(drop)
}

fn apply_file<S: Settings>(settings: &mut S, file: &Source) -> Result<(), InputError> {
    let table = DeTable::parse(file.text())
        .map_err(|error| InputError::at(file, error.span().unwrap_or_default(), error.message(), None))?;
    for (key, value) in table.get_ref() {
        let text = match value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Table(_) => {
                let help = Some("remove it: settings stand at the top of the file");
                return Err(InputError::at(file, key.span(), "settings have no sections", help));
            }
            _ => file.text()[value.span()].replace('_', ""),
        };
        apply(settings, key.get_ref(), &text)
            .map_err(|cause| InputError::at(file, key.span().start..value.span().end, &cause, None))?;
    }
    Ok(())
}

fn apply<S: Settings>(settings: &mut S, name: &str, text: &str) -> Result<(), String> {
    if settings.set(name, text).is_some() {
        return Ok(());
    }
    let known = S::describe();
    Err(match known.iter().find(|setting| setting.name == name) {
        Some(setting) => format!("`{name}` must be {}, not `{text}`", setting.allowed),
        None => unknown_name("setting", name, known.iter().map(|setting| setting.name)),
    })
}
