//! Writes types and signatures, so that two which mean the same to a user come out the same.
//!
//! Arguments lose their names, generic parameters are numbered, and `Self` and our plain aliases are spelt out.

use std::collections::BTreeMap;

use rustdoc_types::{
    AssocItemConstraintKind, Crate, FunctionHeader, FunctionSignature, GenericArg, GenericArgs, GenericBound,
    GenericParamDef, GenericParamDefKind, Generics, ItemEnum, Path, PreciseCapturingArg, Term,
    TraitBoundModifier, Type, WherePredicate,
};

use super::names::Names;
use crate::compat::surface::Conditions;

#[derive(Clone)]
pub struct Writer<'a> {
    names: &'a Names<'a>,
    home: &'a Crate,
    /// What to write for each generic parameter in scope.
    parameters: BTreeMap<String, String>,
    self_type: String,
}

impl<'a> Writer<'a> {
    pub fn new(names: &'a Names<'a>, home: &'a Crate) -> Self {
        Self { names, home, parameters: BTreeMap::new(), self_type: "Self".to_owned() }
    }

    /// A writer for the scope of these parameters.
    pub fn inside(&self, parameters: &[GenericParamDef]) -> Self {
        let mut inner = self.clone();
        for parameter in parameters.iter().filter(|parameter| !is_impl_trait(parameter)) {
            let is_lifetime = parameter.name.starts_with('\'');
            let earlier =
                inner.parameters.keys().filter(|name| name.starts_with('\'') == is_lifetime).count();
            let prefix = if is_lifetime { "'a" } else { "T" };
            inner.parameters.insert(parameter.name.clone(), format!("{prefix}{}", earlier + 1));
        }
        inner
    }

    pub fn with_self(mut self, self_type: &Type) -> Self {
        self.self_type = self.type_(self_type);
        self
    }

    /// As in `<T1, T2 = u8>`. Lifetimes are left out, since they show wherever they are used.
    pub fn parameters(&self, generics: &Generics) -> String {
        let mut written = Vec::new();
        let unsized_types = self.all_bounds(generics);
        for parameter in generics.params.iter().filter(|parameter| !is_impl_trait(parameter)) {
            let mut text = self.parameter(&parameter.name);
            // This one bound allows more and not less, so it is no condition.
            if unsized_types.contains(&format!("{text}: ?marker::Sized")) {
                text += ": ?Sized";
            }
            match &parameter.kind {
                GenericParamDefKind::Lifetime { .. } => continue,
                GenericParamDefKind::Type { default: Some(default), .. } => {
                    text += &format!(" = {}", self.type_(default));
                }
                GenericParamDefKind::Const { type_, .. } => {
                    text = format!("const {text}: {}", self.type_(type_));
                }
                GenericParamDefKind::Type { .. } => {}
            }
            written.push(text);
        }
        angled(&written)
    }

    /// One for each bound, whether it stands on the parameter or after `where`.
    pub fn conditions(&self, generics: &Generics) -> Conditions {
        let mut conditions = self.all_bounds(generics);
        conditions.retain(|bound| !bound.ends_with(": ?marker::Sized"));
        conditions
    }

    fn all_bounds(&self, generics: &Generics) -> Conditions {
        let mut all = Conditions::new();
        let mut add = |bounded: String, bounds: Vec<String>| {
            all.extend(bounds.iter().map(|bound| format!("{bounded}: {bound}")));
        };
        let lifetimes = |names: &[String]| names.iter().map(|name| self.parameter(name)).collect();
        for parameter in generics.params.iter().filter(|parameter| !is_impl_trait(parameter)) {
            let name = self.parameter(&parameter.name);
            match &parameter.kind {
                GenericParamDefKind::Lifetime { outlives } => add(name, lifetimes(outlives)),
                GenericParamDefKind::Type { bounds, .. } => add(name, self.bounds(bounds)),
                GenericParamDefKind::Const { .. } => {}
            }
        }
        for predicate in &generics.where_predicates {
            match predicate {
                WherePredicate::BoundPredicate { type_, bounds, generic_params } => {
                    let inner = self.inside(generic_params);
                    add(inner.type_(type_), inner.bounds(bounds));
                }
                WherePredicate::LifetimePredicate { lifetime, outlives } => {
                    add(self.parameter(lifetime), lifetimes(outlives));
                }
                WherePredicate::EqPredicate { lhs, rhs } => add(self.type_(lhs), vec![self.term(rhs)]),
            }
        }
        all
    }

    /// They are sorted, since their order means nothing.
    pub fn bounds(&self, bounds: &[GenericBound]) -> Vec<String> {
        let mut written: Vec<String> = bounds.iter().map(|bound| self.bound(bound)).collect();
        written.sort();
        written
    }

    /// Whether it asks for a trait that users cannot name, and so cannot implement.
    pub fn is_seal(&self, bound: &GenericBound) -> bool {
        matches!(bound, GenericBound::TraitBound { trait_, .. } if self.names.is_unnameable(self.home, trait_.id))
    }

    fn bound(&self, bound: &GenericBound) -> String {
        match bound {
            GenericBound::TraitBound { trait_, generic_params, modifier } => {
                let mark = if *modifier == TraitBoundModifier::Maybe { "?" } else { "" };
                format!("{mark}{}", self.inside(generic_params).path(trait_))
            }
            GenericBound::Outlives(lifetime) => self.parameter(lifetime),
            GenericBound::Use(captured) => {
                let mut names = Vec::new();
                for PreciseCapturingArg::Lifetime(name) | PreciseCapturingArg::Param(name) in captured {
                    names.push(self.parameter(name));
                }
                format!("use<{}>", names.join(", "))
            }
        }
    }

    /// As in `fn name(self: &Thing, u32) -> bool`.
    pub fn function(&self, header: &FunctionHeader, name: &str, signature: &FunctionSignature) -> String {
        let mut inputs = Vec::new();
        for (name, type_) in &signature.inputs {
            let receiver = if name == "self" { "self: " } else { "" };
            inputs.push(format!("{receiver}{}", self.type_(type_)));
        }
        let is_async = if header.is_async { "async " } else { "" };
        let is_unsafe = if header.is_unsafe { "unsafe " } else { "" };
        format!(
            "{is_async}{is_unsafe}fn {name}({}){}",
            inputs.join(", "),
            self.output(signature.output.as_ref())
        )
    }

    fn output(&self, output: Option<&Type>) -> String {
        output.map(|type_| format!(" -> {}", self.type_(type_))).unwrap_or_default()
    }

    pub fn type_(&self, type_: &Type) -> String {
        match type_ {
            Type::ResolvedPath(path) => self.path(path),
            Type::Generic(name) if name == "Self" => self.self_type.clone(),
            Type::Generic(name) => self.parameter(name),
            Type::Primitive(name) => name.clone(),
            Type::Infer => "_".to_owned(),
            Type::Tuple(parts) if parts.len() == 1 => format!("({},)", self.types(parts)),
            Type::Tuple(parts) => format!("({})", self.types(parts)),
            Type::Slice(element) => format!("[{}]", self.type_(element)),
            Type::Array { type_, len } => format!("[{}; {}]", self.type_(type_), self.parameter(len)),
            Type::Pat { type_, .. } => self.type_(type_),
            Type::ImplTrait(bounds) => format!("impl {}", self.bounds(bounds).join(" + ")),
            Type::DynTrait(object) => {
                let traits =
                    object.traits.iter().map(|one| self.inside(&one.generic_params).path(&one.trait_));
                let mut bounds: Vec<String> = traits.collect();
                bounds.sort();
                bounds.extend(object.lifetime.iter().map(|lifetime| self.parameter(lifetime)));
                format!("dyn {}", bounds.join(" + "))
            }
            Type::FunctionPointer(pointer) => {
                self.inside(&pointer.generic_params).function(&pointer.header, "", &pointer.sig)
            }
            Type::RawPointer { is_mutable, type_ } => {
                format!("*{} {}", if *is_mutable { "mut" } else { "const" }, self.type_(type_))
            }
            Type::BorrowedRef { lifetime, is_mutable, type_ } => {
                let lifetime = lifetime.as_ref().map(|name| self.parameter(name) + " ").unwrap_or_default();
                format!("&{lifetime}{}{}", if *is_mutable { "mut " } else { "" }, self.type_(type_))
            }
            Type::QualifiedPath { name, args, self_type, .. } => {
                format!("{}::{name}{}", self.type_(self_type), self.arguments(args.as_deref()))
            }
        }
    }

    fn types(&self, types: &[Type]) -> String {
        let written: Vec<String> = types.iter().map(|type_| self.type_(type_)).collect();
        written.join(", ")
    }

    pub fn path(&self, path: &Path) -> String {
        if let Some(defined) = self.names.definition(self.home, path.id)
            && let ItemEnum::TypeAlias(alias) = &defined.item.inner
            && alias.generics.params.is_empty()
        {
            return Writer::new(self.names, defined.home).type_(&alias.type_);
        }
        let name = self.names.name(self.home, path.id).unwrap_or_else(|| path.path.clone());
        name + &self.arguments(path.args.as_deref())
    }

    fn arguments(&self, arguments: Option<&GenericArgs>) -> String {
        match arguments {
            None => String::new(),
            Some(GenericArgs::ReturnTypeNotation) => "(..)".to_owned(),
            Some(GenericArgs::Parenthesized { inputs, output }) => {
                format!("({}){}", self.types(inputs), self.output(output.as_ref()))
            }
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                let mut written: Vec<String> = args.iter().map(|argument| self.argument(argument)).collect();
                written.retain(|argument| argument != "'_");
                for constraint in constraints {
                    let binding = match &constraint.binding {
                        AssocItemConstraintKind::Equality(term) => format!(" = {}", self.term(term)),
                        AssocItemConstraintKind::Constraint(bounds) => {
                            format!(": {}", self.bounds(bounds).join(" + "))
                        }
                    };
                    written.push(format!("{}{binding}", constraint.name));
                }
                angled(&written)
            }
        }
    }

    fn argument(&self, argument: &GenericArg) -> String {
        match argument {
            GenericArg::Lifetime(name) => self.parameter(name),
            GenericArg::Type(type_) => self.type_(type_),
            GenericArg::Const(constant) => self.parameter(&constant.expr),
            GenericArg::Infer => "_".to_owned(),
        }
    }

    fn term(&self, term: &Term) -> String {
        match term {
            Term::Type(type_) => self.type_(type_),
            Term::Constant(constant) => self.parameter(&constant.expr),
        }
    }

    /// What is no parameter, such as `'static` or `3`, stays as it is.
    fn parameter(&self, name: &str) -> String {
        self.parameters.get(name).map_or(name, String::as_str).to_owned()
    }
}

/// Rustdoc lists each `impl Trait` argument among the parameters as well.
fn is_impl_trait(parameter: &GenericParamDef) -> bool {
    matches!(parameter.kind, GenericParamDefKind::Type { is_synthetic: true, .. })
}

fn angled(parts: &[String]) -> String {
    if parts.is_empty() { String::new() } else { format!("<{}>", parts.join(", ")) }
}
