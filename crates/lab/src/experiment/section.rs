//! Reading TOML so that every error points at its line.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use indexmap::IndexSet;
use plylab_core::unknown_name;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Error;

/// How many characters an error quotes on either side of its place.
const QUOTED: usize = 60;
const MAX_FAULTS: usize = 1000;

/// The file being read.
#[derive(Clone, Copy)]
pub(crate) struct Source<'file> {
    pub path: &'file Path,
    pub text: &'file str,
}

impl Source<'_> {
    /// An error that quotes the line of `span` and marks the place.
    pub fn error(self, span: Range<usize>, message: impl Display) -> Error {
        let span = self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        let before = &self.text[..span.start];
        let (number, start) = (before.matches('\n').count() + 1, before.rfind('\n').map_or(0, |newline| newline + 1));
        let column = before[start..].chars().count();
        // Of a long line, only the part around the place.
        let (skipped, line) = (column.saturating_sub(QUOTED), self.text[start..].lines().next().unwrap_or_default());
        let line = line.chars().skip(skipped).take(2 * QUOTED).collect::<String>().replace('\t', " ");
        let marks =
            self.text[span].lines().next().map_or(1, |marked| marked.chars().take(QUOTED).count()).clamp(1, QUOTED);
        let (indent, marks) = (" ".repeat(column - skipped), "^".repeat(marks));
        Error::input(format!("{}:{number}: {message}\n    {line}\n    {indent}{marks}", self.path.display()))
    }
}

/// All the items, or all their faults, each once. It gives up where so many are bad that quoting them would be slow.
pub(super) fn gather<T>(results: impl IntoIterator<Item = Result<T, Error>>) -> Result<Vec<T>, Error> {
    let (mut items, mut faults) = (Vec::new(), IndexSet::new());
    for (result, read) in results.into_iter().zip(1..) {
        match result {
            Ok(item) => items.push(item),
            Err(fault) => _ = faults.insert(fault.to_string()),
        }
        if read - items.len() == MAX_FAULTS {
            faults.insert(format!("reading stopped after {MAX_FAULTS} faults"));
            break;
        }
    }
    if faults.is_empty() { Ok(items) } else { Err(Error::Input(Vec::from_iter(faults).join("\n"))) }
}

/// A value in the file.
#[derive(Clone, Copy)]
pub(super) struct Value<'file> {
    source: Source<'file>,
    key: &'file str,
    value: &'file Spanned<DeValue<'file>>,
}

impl<'file> Value<'file> {
    pub fn error(self, message: impl Display) -> Error {
        self.source.error(self.value.span(), message)
    }

    fn expected(self, what: impl Display) -> Error {
        self.error(format!("`{}` takes {what}", self.key))
    }

    pub fn text(self) -> Result<&'file str, Error> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text, as `parse` understands it.
    pub fn parse<T, E: Display>(self, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T, Error> {
        parse(self.text()?).map_err(|cause| self.error(cause))
    }

    pub fn flag(self) -> Result<bool, Error> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn whole(self, least: u64, most: u64) -> Result<u64, Error> {
        let integer = self.value.get_ref().as_integer();
        let number = integer.and_then(|integer| u64::from_str_radix(integer.as_str(), integer.radix()).ok());
        number
            .filter(|number| (least..=most).contains(number))
            .ok_or_else(|| self.expected(format!("whole numbers from {least} to {most}")))
    }

    /// A finite number, whole or not.
    pub fn number(self) -> Result<f64, Error> {
        let number = match self.value.get_ref() {
            DeValue::Integer(integer) => {
                i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|whole| whole as f64)
            }
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.expected("finite numbers"))
    }

    /// Text, or a number or switch as it was typed.
    pub fn literal(self) -> &'file str {
        self.text().unwrap_or(&self.source.text[self.value.span()])
    }

    pub fn is_section(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn section(self) -> Result<Section<'file>, Error> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table of keys"))?;
        Ok(Section { source: self.source, table, span: self.value.span(), defaults: None })
    }

    /// The items of a list. A value on its own is a list of one.
    pub fn items(self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            None => vec![self],
        }
    }
}

/// A table in the file.
#[derive(Clone)]
pub(super) struct Section<'file> {
    source: Source<'file>,
    table: &'file DeTable<'file>,
    span: Range<usize>,
    defaults: Option<&'file DeTable<'file>>,
}

impl<'file> Section<'file> {
    pub fn root(source: Source<'file>, table: &'file DeTable<'file>) -> Self {
        Self { source, table, span: 0..0, defaults: None }
    }

    /// This section, with `outer` supplying the keys that it lacks.
    pub fn within(self, outer: &Self) -> Self {
        Self { defaults: Some(outer.table), ..self }
    }

    pub fn error(&self, message: impl Display) -> Error {
        self.source.error(self.span.clone(), message)
    }

    /// Refuses every key that is not `known`.
    pub fn allow(&self, known: &[&str]) -> Result<(), Error> {
        match self.table.keys().find(|key| !known.contains(&key.get_ref().as_ref())) {
            Some(key) => Err(self.source.error(key.span(), unknown_name("key", key.get_ref(), known.iter().copied()))),
            None => Ok(()),
        }
    }

    /// The keys that this section sets itself, with their values.
    pub fn entries(&self) -> impl Iterator<Item = (&'file str, Value<'file>)> + use<'file> {
        let source = self.source;
        self.table.iter().map(move |(key, value)| (key.get_ref().as_ref(), Value { source, key: key.get_ref(), value }))
    }

    pub fn has_own(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub fn get(&self, key: &'file str) -> Option<Value<'file>> {
        let value = self.table.get(key).or_else(|| self.defaults?.get(key))?;
        Some(Value { source: self.source, key, value })
    }

    pub fn optional<T>(
        &self,
        key: &'file str,
        read: impl FnOnce(Value<'file>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.get(key).map(read).transpose()
    }

    /// The items under `key`; none if it is missing.
    pub fn list<T>(
        &self,
        key: &'file str,
        read: impl FnMut(Value<'file>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        gather(self.get(key).into_iter().flat_map(Value::items).map(read))
    }
}
