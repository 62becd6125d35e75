//! Parsing of the names of methods, formats and other closed sets.

use std::fmt::Display;

/// The first of `items` whose name is `text`, ignoring letter case, whitespace, `-` and `_`.
///
/// ```
/// let found = experiment_kit::find_by_name("X_Wing", ["swordfish", "x-wing"], |name| *name);
/// assert_eq!(found, Some("x-wing"));
/// ```
pub fn find_by_name<T, N: AsRef<str>>(
    text: &str,
    items: impl IntoIterator<Item = T>,
    get_name: impl Fn(&T) -> N,
) -> Option<T> {
    items.into_iter().find(|item| is_same_name(get_name(item).as_ref(), text))
}

fn is_same_name(left: &str, right: &str) -> bool {
    let is_significant = |c: &char| !c.is_whitespace() && !matches!(c, '-' | '_');
    let [left, right] =
        [left, right].map(|name| name.chars().filter(is_significant).flat_map(char::to_lowercase));
    left.eq(right)
}

/// The message for a `name` that is not among the `valid_names` of its `kind`.
pub fn format_unknown_name(
    kind: &str,
    name: &str,
    valid_names: impl IntoIterator<Item = impl Display>,
) -> String {
    let valid_names: Vec<_> = valid_names.into_iter().map(|name| name.to_string()).collect();
    format!("unknown {kind} {name:?}; expected one of: {}", valid_names.join(", "))
}

/// Implements `Display` and `FromStr` for a `Copy` type that has a constant `ALL` and a method
/// `name`. The other arguments are the error type, and a function from the `String` that did not
/// parse to that error. Names match as in [`find_by_name`].
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Metric {
///     HalfTurn,
/// }
///
/// impl Metric {
///     const ALL: [Self; 1] = [Self::HalfTurn];
///
///     fn name(self) -> &'static str {
///         "half-turn"
///     }
/// }
///
/// #[derive(Debug, PartialEq)]
/// struct UnknownMetric(String);
///
/// experiment_kit::impl_name_traits!(Metric, UnknownMetric, UnknownMetric);
///
/// assert_eq!("Half Turn".parse(), Ok(Metric::HalfTurn));
/// assert_eq!("slice".parse::<Metric>(), Err(UnknownMetric("slice".into())));
/// assert_eq!(Metric::HalfTurn.to_string(), "half-turn");
/// ```
#[macro_export]
macro_rules! impl_name_traits {
    ($type:ty, $error:ty, $make_error:expr) => {
        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        /// Parses a name, ignoring letter case, whitespace, `-` and `_`.
        impl ::std::str::FromStr for $type {
            type Err = $error;

            fn from_str(text: &str) -> ::std::result::Result<Self, $error> {
                let make_error: fn(::std::string::String) -> $error = $make_error;
                $crate::find_by_name(text, Self::ALL.iter().copied(), |item| item.name())
                    .ok_or_else(|| make_error(text.to_owned()))
            }
        }
    };
}
