//! Telling a user which names there are.

/// The error for a word that is none of an enum's names.
pub fn expected<T: strum::VariantNames>(_word: &str) -> String {
    let (last, others) = T::VARIANTS.split_last().unwrap_or((&"", &[]));
    format!("expected {} or {last}", others.join(", "))
}
