//! The text of a SIDE argument.

/// Splits `spec` into keys and values. A spec that does not open with a key is a command.
pub fn settings(spec: &str) -> Vec<(String, &str)> {
    let is_key = |key: &str| key.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c));
    let mut settings = Vec::new();
    let mut rest = spec.trim();
    if rest.eq_ignore_ascii_case("default") {
        return settings;
    } else if !rest.split_once('=').is_some_and(|(key, _)| is_key(key.trim())) {
        return vec![("cmd".to_owned(), rest)];
    }
    while !rest.is_empty() {
        let (setting, after) = rest.split_once(',').unwrap_or((rest, ""));
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let name = key.trim().to_ascii_lowercase().replace('_', "-");
        if name == "cmd" {
            settings.push((name, rest.split_once('=').map_or("", |(_, command)| command)));
            break;
        }
        settings.push((name, value.trim()));
        rest = after;
    }
    settings
}
