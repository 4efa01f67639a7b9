//! The names that a CPC's files have in a host's folder.

use locobas_machine::disc::Name;

/// The name for a new file. It has no separator, however odd the name on the disc is.
pub(crate) fn for_new_file(name: &str) -> String {
    let is_awkward = |character: char| character.is_control() || "/\\:*?<>|".contains(character);
    let name = name.trim_matches([' ', '.']).replace(is_awkward, "_");
    match name {
        _ if name.is_empty() => "_".into(),
        _ if cfg!(windows) => for_windows(&name),
        _ => name,
    }
}

/// Windows takes `CON`, `NUL` and some other names for devices, whatever their extension, so those get an
/// underscore. No name on a CPC can have one, so no other file can have the result.
fn for_windows(name: &str) -> String {
    let (stem, extension) = split(name);
    format!("{stem}{}{extension}", if is_device(stem) { "_" } else { "" }).replace('"', "_")
}

/// What a host's name is compared by: it is in upper case, and lacks the underscore of [`for_windows`].
pub(super) fn normalised(host_name: &str) -> String {
    let (stem, extension) = split(host_name);
    let stem = stem.strip_suffix('_').filter(|stem| is_device(stem)).unwrap_or(stem);
    [stem, extension].concat().to_uppercase()
}

/// The name that a catalogue shows for a host's file, if a CPC could have one like it.
pub(super) fn on_disc(host_name: &str) -> Option<Name> {
    let text = normalised(host_name);
    Name::parse(text.as_bytes()).filter(|name| host_name.is_ascii() && name.to_string() == text)
}

fn split(name: &str) -> (&str, &str) {
    name.split_at(name.find('.').unwrap_or(name.len()))
}

fn is_device(stem: &str) -> bool {
    matches!(
        stem.to_ascii_uppercase().as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | b"CONIN$"
            | b"CONOUT$"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_devices_are_changed_for_windows_and_changed_back() {
        for (name, on_windows) in
            [("CON", "CON_"), ("NUL.BAS", "NUL_.BAS"), ("LPT1.BAK", "LPT1_.BAK"), ("CONE.BAS", "CONE.BAS")]
        {
            assert_eq!(for_windows(name), on_windows);
            assert_eq!(on_disc(&on_windows.to_lowercase()).unwrap().to_string(), name);
        }
        assert_eq!(on_disc("CONE_.BAS"), None);
    }

    #[test]
    fn a_name_from_a_disc_cannot_lead_out_of_a_folder() {
        assert_eq!(["../A", "..", "/B.C", "C:\\D"].map(for_new_file), ["_A", "_", "_B.C", "C__D"]);
    }
}
