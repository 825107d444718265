//! Zstandard, for Tiled's maps and for the recordings of `hivestate-sim`. It is no part of the public interface.
//!
//! The usual library is written in C, and would need clang to compile to WebAssembly. So there, one in Rust stands in.
//! Each reads what the other writes.

#[cfg(not(target_family = "wasm"))]
mod in_c;
#[cfg(any(target_family = "wasm", test))]
mod in_rust;

#[cfg(not(target_family = "wasm"))]
pub use in_c::{pack, unpacker};
#[cfg(target_family = "wasm")]
pub use in_rust::{pack, unpacker};

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use super::{in_c, in_rust};

    fn read_all(unpacker: io::Result<impl Read>) -> io::Result<Vec<u8>> {
        let mut plain = Vec::new();
        unpacker?.read_to_end(&mut plain)?;
        Ok(plain)
    }

    /// It packs a little, and a long one takes several blocks.
    fn sample(length: u64) -> Vec<u8> {
        (0..length).map(|place| (place * place / 977 % 61) as u8).collect()
    }

    #[test]
    fn each_library_reads_what_the_other_writes() {
        for length in [0, 1, 1000, 128 << 10, 300_000] {
            let plain = sample(length);
            let by_c = in_c::pack(&plain, 9).unwrap();
            let by_rust = in_rust::pack(&plain, 9).unwrap();
            assert!(read_all(in_rust::unpacker(&by_c[..])).unwrap() == plain, "{length}");
            assert!(read_all(in_c::unpacker(&by_rust[..])).unwrap() == plain, "{length}");
        }
    }

    #[test]
    fn both_read_on_into_a_second_frame() {
        let packed = [in_c::pack(b"one ", 1).unwrap(), in_c::pack(b"two", 1).unwrap()].concat();
        assert_eq!(read_all(in_c::unpacker(&packed[..])).unwrap(), b"one two");
        assert_eq!(read_all(in_rust::unpacker(&packed[..])).unwrap(), b"one two");
    }

    #[test]
    fn no_damage_goes_unnoticed_in_rust() {
        let plain = sample(2000);
        for packed in [in_c::pack(&plain, 9).unwrap(), in_rust::pack(&plain, 9).unwrap()] {
            for place in 0..packed.len() {
                assert!(read_all(in_rust::unpacker(&packed[..place])).is_err(), "cut at {place}");
                let mut damaged = packed.clone();
                damaged[place] ^= 0x41;
                if let Ok(read) = read_all(in_rust::unpacker(&damaged[..])) {
                    assert!(read == plain, "changed at {place}");
                }
            }
        }
    }
}
