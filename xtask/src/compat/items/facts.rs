//! What a user's code can rely on, for each kind of item.

use rustdoc_types::{
    Attribute, Crate, Enum, Function, Generics, Id, Impl, Item, ItemEnum, StructKind, Trait, Type,
    VariantKind,
};

use super::names::{Defined, Names};
use super::signature::Writer;
use crate::Outcome;
use crate::compat::surface::{Conditions, Surface};

/// The compiler implements these, and stable code cannot name them.
const UNSTABLE_TRAITS: [&str; 4] = ["Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"];

pub fn of(names: &Names) -> Outcome<Surface> {
    let mut surface = Surface::default();
    for (path, target) in &names.foreign {
        surface.add(path, format!("is another name for {target}"));
    }
    for public in names.public.values() {
        let Defined { home, item } = public.defined;
        // An item that the release did not have has no name to be compared under.
        let Some(subject) = names.public_name(home, item.id) else {
            continue;
        };
        for path in public.paths.iter().filter(|&path| path != subject) {
            surface.add(path, format!("is another name for {subject}"));
        }
        Describer { surface: &mut surface, subject, home }.item(item, &Writer::new(names, home))?;
    }
    for home in names.crates.values() {
        for item in home.index.values().filter(|item| item.crate_id == 0) {
            if let ItemEnum::Impl(block) = &item.inner
                && let Some(subject) = subject_of(block, names, home)
            {
                Describer { surface: &mut surface, subject, home }
                    .impl_block(block, &Writer::new(names, home));
            }
        }
    }
    Ok(surface)
}

/// An `impl` is listed under its type, or under its trait if the type is not ours.
fn subject_of<'a>(block: &Impl, names: &'a Names, home: &Crate) -> Option<&'a str> {
    // Rustdoc repeats each blanket `impl` for every type that it covers.
    if block.blanket_impl.is_some() || block.is_negative {
        return None;
    }
    let mut own_type = &block.for_;
    if let Type::BorrowedRef { type_, .. } = own_type {
        own_type = type_;
    }
    match own_type {
        Type::ResolvedPath(path) if names.definition(home, path.id).is_some() => {
            names.public_name(home, path.id)
        }
        Type::DynTrait(object) => names.public_name(home, object.traits.first()?.trait_.id),
        _ => Some(names.public_name(home, block.trait_.as_ref()?.id).unwrap_or("types of other crates")),
    }
}

/// Adds the facts about one subject.
struct Describer<'a> {
    surface: &'a mut Surface,
    subject: &'a str,
    home: &'a Crate,
}

/// The fields of a struct or a variant.
struct Fields {
    /// How they are enclosed, which a user has to write too.
    brackets: &'static str,
    public: Vec<Id>,
    has_private: bool,
}

impl Fields {
    fn none() -> Self {
        Self { brackets: "", public: Vec::new(), has_private: false }
    }

    fn numbered(fields: &[Option<Id>]) -> Self {
        let public = fields.iter().flatten().copied().collect();
        Self { brackets: "(..)", public, has_private: fields.contains(&None) }
    }

    fn named(fields: &[Id], has_private: bool) -> Self {
        Self { brackets: " {..}", public: fields.to_vec(), has_private }
    }
}

impl<'a> Describer<'a> {
    fn add(&mut self, fact: impl Into<String>) {
        self.surface.add(self.subject, fact);
    }

    fn add_if(&mut self, fact: impl Into<String>, conditions: Conditions) {
        self.surface.add_if(self.subject, fact, conditions);
    }

    fn items(&self, ids: &[Id]) -> Vec<&'a Item> {
        ids.iter().filter_map(|id| self.home.index.get(id)).collect()
    }

    fn item(&mut self, item: &Item, writer: &Writer) -> Outcome {
        match &item.inner {
            ItemEnum::Module(_) => self.add("mod"),
            ItemEnum::Macro(_) | ItemEnum::ProcMacro(_) => self.add("macro"),
            ItemEnum::Variant(_) => self.add("variant"),
            ItemEnum::Constant { type_, .. } => self.add(format!("const: {}", writer.type_(type_))),
            ItemEnum::Static(value) => self.add(format!("static: {}", writer.type_(&value.type_))),
            ItemEnum::Function(function) => self.function("", "", function, writer, Conditions::new()),
            ItemEnum::TypeAlias(alias) => {
                let writer = self.declare("type", &alias.generics, writer);
                self.add(format!("stands for {}", writer.type_(&alias.type_)));
            }
            ItemEnum::Struct(record) => {
                let writer = self.declare("struct", &record.generics, writer);
                let fields = match &record.kind {
                    StructKind::Unit => Fields::none(),
                    StructKind::Tuple(fields) => Fields::numbered(fields),
                    StructKind::Plain { fields, has_stripped_fields } => {
                        Fields::named(fields, *has_stripped_fields)
                    }
                };
                self.fields("Self", item, &fields, &writer);
            }
            ItemEnum::Enum(choice) => {
                let writer = self.declare("enum", &choice.generics, writer);
                self.variants(item, choice, &writer);
            }
            ItemEnum::Trait(contract) => {
                let keyword = if contract.is_unsafe { "unsafe trait" } else { "trait" };
                let writer = self.declare(keyword, &contract.generics, writer);
                self.trait_(contract, &writer);
            }
            other => {
                return Err(format!(
                    "{} is a {:?}, which cannot be compared",
                    self.subject,
                    other.item_kind()
                )
                .into());
            }
        }
        Ok(())
    }

    /// Adds the item's heading, and gives the writer for what is inside it.
    fn declare<'w>(&mut self, keyword: &str, generics: &Generics, outer: &Writer<'w>) -> Writer<'w> {
        let writer = outer.inside(&generics.params);
        self.add_if(format!("{keyword}{}", writer.parameters(generics)), writer.conditions(generics));
        writer
    }

    fn fields(&mut self, owner: &str, item: &Item, fields: &Fields, writer: &Writer) {
        let mut all = Conditions::new();
        for field in self.items(&fields.public) {
            if let ItemEnum::StructField(type_) = &field.inner {
                self.add(format!("{owner}.{}: {}", name(field), writer.type_(type_)));
                all.insert(format!("{} is given", name(field)));
            }
        }
        if !fields.has_private && is_exhaustive(item) {
            self.add_if(format!("{owner}{} can be built", fields.brackets), all);
        }
    }

    fn variants(&mut self, item: &Item, choice: &Enum, writer: &Writer) {
        let variants = self.items(&choice.variants);
        let mut numbers = Vec::new();
        let mut next_number = 0;
        for variant in &variants {
            let ItemEnum::Variant(inner) = &variant.inner else {
                continue;
            };
            let fields = match &inner.kind {
                VariantKind::Plain => Fields::none(),
                VariantKind::Tuple(fields) => Fields::numbered(fields),
                VariantKind::Struct { fields, has_stripped_fields } => {
                    Fields::named(fields, *has_stripped_fields)
                }
            };
            self.add(format!("{}{} is a variant", name(variant), fields.brackets));
            self.fields(name(variant), variant, &fields, writer);

            let given = inner.discriminant.as_ref().and_then(|number| number.value.parse::<i128>().ok());
            let number = given.unwrap_or(next_number);
            next_number = number + 1;
            if inner.kind == VariantKind::Plain {
                numbers.push(format!("{} casts to {number}", name(variant)));
            }
        }
        // Only an enum with no fields at all can be cast with `as`.
        if numbers.len() == variants.len() {
            for number in numbers {
                self.add(number);
            }
        }
        if !choice.has_stripped_variants && is_exhaustive(item) {
            let arms = variants.iter().map(|variant| format!("{} has an arm", name(variant)));
            self.add_if("can be matched in full", arms.collect());
        }
    }

    /// A trait has callers and implementers, so its bounds may be neither tightened nor loosened.
    fn trait_(&mut self, contract: &Trait, writer: &Writer) {
        let mut duties = Conditions::new();
        let mut supertraits = contract.bounds.clone();
        let is_sealed = supertraits.iter().any(|bound| writer.is_seal(bound));
        supertraits.retain(|bound| !writer.is_seal(bound));
        duties.extend(writer.bounds(&supertraits).iter().map(|bound| format!("Self: {bound}")));
        let mut required = Vec::new();
        for item in self.items(&contract.items) {
            let name = name(item);
            let has_default = match &item.inner {
                ItemEnum::Function(function) => {
                    let writer = writer.inside(&function.generics.params);
                    let mut text = signature(name, function, &writer);
                    for bound in writer.conditions(&function.generics) {
                        text += &format!(" where {bound}");
                    }
                    self.add(text);
                    function.has_body
                }
                ItemEnum::AssocConst { type_, value } => {
                    self.add(format!("const {name}: {}", writer.type_(type_)));
                    value.is_some()
                }
                ItemEnum::AssocType { generics, bounds, type_ } => {
                    let writer = self.declare(&format!("type {name}"), generics, writer);
                    duties.extend(writer.bounds(bounds).iter().map(|bound| format!("Self::{name}: {bound}")));
                    type_.is_some()
                }
                _ => true,
            };
            if !has_default {
                required.push(format!("{name} is written"));
            }
        }
        for bound in &duties {
            self.add(format!("implies {bound}"));
        }
        if !is_sealed {
            duties.extend(required);
            self.add_if("can be implemented", duties);
        }
        if contract.is_dyn_compatible {
            self.add("can be used with dyn");
        }
    }

    fn impl_block(&mut self, block: &Impl, outer: &Writer) {
        let writer = outer.inside(&block.generics.params).with_self(&block.for_);
        let conditions = writer.conditions(&block.generics);
        let own_type = writer.type_(&block.for_).replace(self.subject, "Self");
        let mut heading = format!("impl {own_type}: ");
        if let Some(trait_) = &block.trait_ {
            let trait_ = writer.path(trait_);
            if UNSTABLE_TRAITS.iter().any(|unstable| trait_.ends_with(unstable)) {
                return;
            }
            let implementation = format!("impl {trait_} for {own_type}");
            heading = format!("{implementation}: ");
            self.add_if(implementation, conditions.clone());
        }
        for item in self.items(&block.items) {
            let name = name(item);
            match &item.inner {
                ItemEnum::AssocType { type_: Some(type_), .. } => {
                    self.add(format!("{heading}type {name} = {}", writer.type_(type_)));
                }
                // The trait itself says what its other items are.
                _ if block.trait_.is_some() => {}
                ItemEnum::Function(function) => {
                    self.function(&heading, name, function, &writer, conditions.clone());
                }
                ItemEnum::AssocConst { type_, .. } => {
                    self.add_if(
                        format!("{heading}const {name}: {}", writer.type_(type_)),
                        conditions.clone(),
                    );
                }
                _ => {}
            }
        }
    }

    fn function(
        &mut self,
        heading: &str,
        name: &str,
        function: &Function,
        outer: &Writer,
        mut conditions: Conditions,
    ) {
        let writer = outer.inside(&function.generics.params);
        conditions.extend(writer.conditions(&function.generics));
        self.add_if(format!("{heading}{}", signature(name, function, &writer)), conditions);
        if function.header.is_const {
            self.add(format!("{heading}const fn {name}").trim_end());
        }
    }
}

fn signature(name: &str, function: &Function, writer: &Writer) -> String {
    let name = format!("{name}{}", writer.parameters(&function.generics));
    writer.function(&function.header, &name, &function.sig)
}

fn name(item: &Item) -> &str {
    item.name.as_deref().unwrap_or_default()
}

fn is_exhaustive(item: &Item) -> bool {
    !item.attrs.contains(&Attribute::NonExhaustive)
}
