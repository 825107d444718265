//! The paths by which users reach each item. Where an item is defined is no part of a promise.

use std::collections::{BTreeMap, BTreeSet};

use rustdoc_types::{Crate, Id, Item, ItemEnum, Use};

use super::Crates;
use crate::Outcome;
use crate::compat::surface::Surface;

/// An item, and the crate in which the ids inside it can be looked up.
#[derive(Clone, Copy)]
pub struct Defined<'a> {
    pub home: &'a Crate,
    pub item: &'a Item,
}

pub struct Public<'a> {
    pub defined: Defined<'a>,
    pub paths: BTreeSet<String>,
}

pub struct Names<'a> {
    pub crates: &'a Crates<'a>,
    released: Option<&'a Surface>,
    /// Every item of our crates, by its key.
    definitions: BTreeMap<String, Defined<'a>>,
    /// Those that users can name, by their keys.
    pub public: BTreeMap<String, Public<'a>>,
    /// For each public path that leads into somebody else's crate, where it leads.
    pub foreign: BTreeMap<String, String>,
}

impl<'a> Names<'a> {
    pub fn of(crates: &'a Crates<'a>, released: Option<&'a Surface>) -> Outcome<Self> {
        let mut definitions = BTreeMap::new();
        for home in crates.values() {
            for item in home.index.values().filter(|item| item.crate_id == 0) {
                if let Some(key) = key(home, item.id) {
                    definitions.insert(key, Defined { home, item });
                }
            }
        }
        let mut names =
            Self { crates, released, definitions, public: BTreeMap::new(), foreign: BTreeMap::new() };
        for (name, home) in crates {
            let item = home.index.get(&home.root).ok_or("rustdoc gave a crate with no root")?;
            names.visit(Defined { home, item }, name.to_string(), &[]);
        }
        Ok(names)
    }

    /// `around` has the modules on the way here, since a module may re-export one that contains it.
    fn visit(&mut self, defined: Defined<'a>, path: String, around: &[&Item]) {
        let Some(key) = key(defined.home, defined.item.id) else {
            return;
        };
        self.public
            .entry(key)
            .or_insert(Public { defined, paths: BTreeSet::new() })
            .paths
            .insert(path.clone());
        if matches!(defined.item.inner, ItemEnum::Module(_)) {
            self.visit_contents(defined, &path, around);
        }
    }

    fn visit_contents(&mut self, Defined { home, item }: Defined<'a>, path: &str, around: &[&Item]) {
        if around.iter().any(|outer| std::ptr::eq(*outer, item)) {
            return;
        }
        let around = [around, &[item]].concat();
        let contents = match &item.inner {
            ItemEnum::Module(module) => &module.items,
            ItemEnum::Enum(choice) => &choice.variants,
            _ => return,
        };
        for item in contents.iter().filter_map(|id| home.index.get(id)) {
            if let ItemEnum::Use(export) = &item.inner {
                self.visit_export(home, export, path, &around);
            } else if let Some(name) = &item.name {
                self.visit(Defined { home, item }, format!("{path}::{name}"), &around);
            }
        }
    }

    fn visit_export(&mut self, home: &'a Crate, export: &Use, module: &str, around: &[&Item]) {
        let path = format!("{module}::{}", export.name);
        match export.id.and_then(|id| self.definition(home, id)) {
            Some(target) if export.is_glob => self.visit_contents(target, module, around),
            Some(target) => self.visit(target, path, around),
            None => {
                let target = export.id.and_then(|id| self.name(home, id));
                self.foreign.insert(path, target.unwrap_or_else(|| export.source.clone()));
            }
        }
    }

    /// The item that an id in `home` stands for, if it is in any of our crates.
    pub fn definition(&self, home: &'a Crate, id: Id) -> Option<Defined<'a>> {
        match home.index.get(&id) {
            Some(item) if item.crate_id == 0 => Some(Defined { home, item }),
            _ => self.definitions.get(&key(home, id)?).copied(),
        }
    }

    /// The one path that stands for a public item: its shortest in the release.
    pub fn public_name(&self, home: &Crate, id: Id) -> Option<&str> {
        let paths = &self.public.get(&key(home, id)?)?.paths;
        let was_released = |path: &&String| self.released.is_none_or(|released| released.has_subject(path));
        paths.iter().filter(was_released).min_by_key(|path| path.len()).map(String::as_str)
    }

    /// Whether it is one of our items, and users have no way to name it. Rustdoc may know nothing of such an item.
    pub fn is_unnameable(&self, home: &Crate, id: Id) -> bool {
        let Some(summary) = home.paths.get(&id) else {
            return true;
        };
        let is_ours = self.crates.contains_key(summary.path[0].as_str());
        is_ours && key(home, id).is_none_or(|key| !self.public.contains_key(&key))
    }

    /// What to call an item in a signature.
    pub fn name(&self, home: &Crate, id: Id) -> Option<String> {
        if let Some(name) = self.public_name(home, id) {
            return Some(name.to_owned());
        }
        // The private modules of other crates change too, so they are left out.
        let path = &home.paths.get(&id)?.path;
        let name = path.last()?;
        let is_standard = ["core", "alloc", "std"].contains(&path[0].as_str());
        let prefix = if is_standard { path.get(1)? } else { &path[0] };
        if is_standard && prefix.eq_ignore_ascii_case(name) {
            return Some(name.clone());
        }
        Some(format!("{prefix}::{name}"))
    }
}

/// Ids differ from crate to crate, but an item's kind and the place of its definition do not.
fn key(home: &Crate, id: Id) -> Option<String> {
    let summary = home.paths.get(&id)?;
    Some(format!("{:?} {}", summary.kind, summary.path.join("::")))
}
