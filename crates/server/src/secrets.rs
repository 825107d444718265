//! Numbers and keys that nobody can guess.

pub fn key() -> Result<String, String> {
    Ok(format!("{:016x}{:016x}", number()?, number()?))
}

pub fn number() -> Result<u64, String> {
    getrandom::u64().map_err(|error| format!("The server has no source of randomness: {error}."))
}
