//! The names that Windows does not allow a file to have.

const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];
const DEVICE_NUMBERS: &str = "123456789¹²³";
const FORBIDDEN: [char; 9] = ['<', '>', ':', '"', '/', '\\', '|', '?', '*'];

/// Whether Windows would refuse this name, or would take it for a device or for another file.
pub fn windows_forbids(name: &str) -> bool {
    let has_forbidden_letter = name.contains(|letter| letter < ' ' || FORBIDDEN.contains(&letter));
    has_forbidden_letter || name.ends_with(['.', ' ']) || is_a_device(name)
}

/// An extension makes no difference: `aux.py` is a device too.
fn is_a_device(name: &str) -> bool {
    let mut stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_uppercase();
    if DEVICES.contains(&stem.as_str()) {
        return true;
    }
    let ends_in_a_number = stem.pop().is_some_and(|last| DEVICE_NUMBERS.contains(last));
    ends_in_a_number && NUMBERED_DEVICES.contains(&stem.as_str())
}

#[cfg(test)]
mod tests {
    use super::windows_forbids;

    #[test]
    fn devices_and_some_letters_are_forbidden_and_their_lookalikes_are_not() {
        for name in
            ["aux.py", "NUL", "Con .tar.gz", "com1.txt", "LPT²", "a:b", "why?", "a\tb", "end.", "end "]
        {
            assert!(windows_forbids(name), "{name}");
        }
        for name in ["auxiliary.py", "my.con", "com", "com10", "Con-2.html", ".hidden", "Zoë Lee.py", "1"] {
            assert!(!windows_forbids(name), "{name}");
        }
    }
}
