//! Parsing an enum from its name.

/// A name that matches none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown name {given:?}: choose {choices}")]
pub struct UnknownName {
    given: String,
    choices: String,
}

impl UnknownName {
    /// The one of `all` that is called `given`, in either letter case.
    pub(crate) fn find<T: Copy>(
        given: &str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let found = all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(given));
        let choices = || all.iter().copied().map(name).collect::<Vec<_>>().join(", ");
        found.ok_or_else(|| Self { given: given.to_owned(), choices: choices() })
    }

    /// The same error, with `more` added to its list of choices.
    pub(crate) fn or(self, more: &str) -> Self {
        Self { choices: format!("{}, or {more}", self.choices), ..self }
    }
}
