//! Keeps the `version` of a user's text true.

use super::syntax::Group;
use super::tokens::{Token, Tokens};
use crate::level::version::newer_fields;

/// The text with the lowest version that holds it, given the one that its values need.
pub fn restamped(mut text: String, needed: u32) -> String {
    let version = needed.max(version_of_names(&text, needed));
    let stamp = Group::root(&text).and_then(|it| Some(it.field(&text, "version")?.value.clone()));
    let is_stale = |stamp: &str| ron::from_str::<f64>(stamp).ok() != Some(version.into());
    if let Some(stamp) = stamp.filter(|stamp| is_stale(&text[stamp.clone()])) {
        text.replace_range(stamp, &version.to_string());
    }
    text
}

/// An older reader refuses a field that it does not know, even one that is at its default.
fn version_of_names(text: &str, above: u32) -> u32 {
    let suspects = newer_fields().filter(|(name, since)| *since > above && text.contains(name));
    let suspects: Vec<_> = suspects.collect();
    if suspects.is_empty() {
        return above;
    }
    let (mut version, mut word) = (above, "");
    for (token, span) in Tokens::new(text, 0..text.len()) {
        match token {
            Token::Word => word = text[span].trim_start_matches("r#"),
            Token::Colon => {
                let named = suspects.iter().filter(|(name, _)| *name == word);
                version = named.fold(version, |most, (_, since)| most.max(*since));
            }
            Token::Open | Token::Close | Token::Comma | Token::Comment => {}
        }
    }
    version
}
